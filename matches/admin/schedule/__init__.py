"""Stages, rounds and pairings."""
