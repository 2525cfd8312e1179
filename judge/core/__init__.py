"""What the host and the games share. Nothing here does I/O."""
