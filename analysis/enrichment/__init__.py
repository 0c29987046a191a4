"""Tests of what a set of samples or genes holds more of than chance would give it."""
