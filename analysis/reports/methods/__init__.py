"""One report for each analysis: its tables, whole graph, methods text and command."""
