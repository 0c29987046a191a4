"""Thin wiring for each page, and the plain HTTP routes. No statistics."""
