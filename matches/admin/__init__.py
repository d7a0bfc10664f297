from matches.admin import feuds, fixtures, seasons

__all__ = ["feuds", "fixtures", "seasons"]
