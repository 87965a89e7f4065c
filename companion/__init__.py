"""An offline referee for a real Bananagrams table."""
