from matches.admin import aftermaths, feuds, fixtures, imports, points, seasons

__all__ = ["aftermaths", "feuds", "fixtures", "imports", "points", "seasons"]
