"""Stored tables: their database, their calls in one order, and the records. Private."""
