"""Context mining beside Bayesian networks and conventional clustering (Sen 2009)."""
