"""Coaches, teams, knights and seasons, and every change that befalls them."""
