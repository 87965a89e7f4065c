"""What one tile looks like, in each make."""
