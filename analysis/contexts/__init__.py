"""Cellular context mining (Sen et al. 2009)."""
