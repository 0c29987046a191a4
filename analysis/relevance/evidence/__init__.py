"""Whether to believe an edge: its statistics, its warnings and what sort of link it is."""
