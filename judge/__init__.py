"""A play-by-mail judge."""
