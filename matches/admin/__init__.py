from matches.admin import feuds, fixtures, rounds, seasons, stages

__all__ = ["feuds", "fixtures", "rounds", "seasons", "stages"]
