"""What the host writes, and to whom it goes."""
