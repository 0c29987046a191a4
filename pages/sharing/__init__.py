"""Saving, sharing and exporting a view, and the page that lists what was saved."""
