"""Simulated studies with planted truth, for the one-click examples and for tests."""
