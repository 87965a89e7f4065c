"""Lays tiles into a good grid, and finds the words in some letters. It knows nothing of photos or tables."""
