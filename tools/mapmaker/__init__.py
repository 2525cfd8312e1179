"""Draws a board's shapes from a plan and real coastlines, and reads the board's borders off the drawing."""
