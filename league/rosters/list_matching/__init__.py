"""Giving a warband list to an approved team that was typed freely."""
