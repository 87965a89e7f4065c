"""A whole table: which tiles lie at which seat, and what may hide others."""
