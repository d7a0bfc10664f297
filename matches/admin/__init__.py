from matches.admin import aftermaths, feuds, fixtures, seasons

__all__ = ["aftermaths", "feuds", "fixtures", "seasons"]
