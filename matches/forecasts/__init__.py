"""The odds of a season. `working` computes them a slice at a time, and `serving` reads the latest."""
