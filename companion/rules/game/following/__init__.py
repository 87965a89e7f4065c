"""Tells which calls were made, from how many tiles are seen to lie where."""
