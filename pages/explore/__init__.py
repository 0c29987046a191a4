"""The Explore page: everything ranked against one gene or drug, or a pasted list."""
