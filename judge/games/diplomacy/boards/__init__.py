"""Board files: finding, completing, checking and importing them. docs/boards.md gives the format."""
