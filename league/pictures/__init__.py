"""Photographs and tales: reading an upload, and keeping it."""
