"""A season's settings, its leavers and its end."""
