"""Press: sending it, and telling what a bare reply to it means."""
