"""The cellular-contexts page."""
