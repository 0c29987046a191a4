"""A report as files: figures, graph formats, spreadsheets and text."""
