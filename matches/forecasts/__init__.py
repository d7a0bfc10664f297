"""The odds of a season. `serving` reads the latest and asks for new ones, and `computing` works them out."""
