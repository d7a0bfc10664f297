from matches.admin import feuds, fixtures, points, seasons

__all__ = ["feuds", "fixtures", "points", "seasons"]
