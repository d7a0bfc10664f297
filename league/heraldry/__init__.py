"""Coats of arms: their code, their blazon and their picture. Only `granting` uses the database."""
