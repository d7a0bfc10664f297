"""Checking that all that is stored still adds up."""
