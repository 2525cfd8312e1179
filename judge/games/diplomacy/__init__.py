"""Diplomacy and its variants, Invasions among them."""
