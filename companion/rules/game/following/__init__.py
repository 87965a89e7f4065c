"""Tells which calls were made, from how many tiles a camera sees where."""
