"""A season's house rules, and the club's own warband lists."""
