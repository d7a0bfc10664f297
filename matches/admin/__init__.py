from matches.admin import feuds, fixtures, imports, seasons

__all__ = ["feuds", "fixtures", "imports", "seasons"]
