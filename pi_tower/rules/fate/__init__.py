"""Fate Core and Accelerated, by Evil Hat Productions: scoring and fate points."""
