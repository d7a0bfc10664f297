"""Changing an approved roster outside the post-battle sequence, by hand or from a file."""
