"""From what a player typed to orders."""
