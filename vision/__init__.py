"""Pixels to a reading. Private: programs use the `companion` package."""
