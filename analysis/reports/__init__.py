"""Layouts, figures and export formats."""
