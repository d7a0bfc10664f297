"""Coats of arms: their code, their blazon and their picture."""
