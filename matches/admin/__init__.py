from matches.admin import aftermaths, feuds, fixtures, points, seasons

__all__ = ["aftermaths", "feuds", "fixtures", "points", "seasons"]
