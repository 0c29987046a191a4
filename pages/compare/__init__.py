"""The Compare page: contexts beside Bayesian networks and conventional clustering."""
