"""Measures surveys and watching on rendered games."""
