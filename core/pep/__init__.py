"""Paleomagnetic Euler pole analysis."""
