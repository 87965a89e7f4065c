"""Games played and filmed by the renderer, with the true calls."""
