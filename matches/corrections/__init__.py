"""Changing a past result, and mending what that leaves at odds."""
