"""The rules of Diplomacy: positions and orders in, positions and results out."""
