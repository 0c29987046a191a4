"""The Data page: adding files, checking how they were read, and the stored datasets."""

from pages.data.page import layout

__all__ = ["layout"]
