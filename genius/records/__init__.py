"""Stored scores and statistics. Nothing outside this package knows SQL."""
