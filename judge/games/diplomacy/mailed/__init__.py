"""Diplomacy by mail: the state that the host stores, the filing of orders, and everything that players read."""
