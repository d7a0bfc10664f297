"""Storing and voiding results: the one door for workers, reports, live play and imports."""
