"""The relevance-networks page."""
