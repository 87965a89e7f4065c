"""A whole table in one photo, and the cameras that keep looking."""
