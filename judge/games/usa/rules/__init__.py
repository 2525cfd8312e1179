"""The rules of Invasion USA: positions, orders and dice in, positions and events out."""
