from matches.admin import aftermaths, feuds, fixtures, imports, live, points, rounds, seasons, stages

__all__ = ["aftermaths", "feuds", "fixtures", "imports", "live", "points", "rounds", "seasons", "stages"]
