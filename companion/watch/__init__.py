"""Keeps a table's books from what a camera sees."""
