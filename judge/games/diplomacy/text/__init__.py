"""Everything that players read."""
