"""A season's calendar: stages, draws, rounds, and teams that come and go."""
