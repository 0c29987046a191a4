"""The release number, which the wheel and every summary report."""

__version__ = "0.1.0"
