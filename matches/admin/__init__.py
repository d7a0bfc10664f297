from matches.admin import fixtures, seasons

__all__ = ["fixtures", "seasons"]
