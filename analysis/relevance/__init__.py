"""Relevance networks (Butte et al. 2000, PNAS 97:12182)."""
