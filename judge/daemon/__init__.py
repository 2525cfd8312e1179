"""Carrying mail between the servers and the desk: for ever in `service`, once in `run_once`."""
