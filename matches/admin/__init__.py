from matches.admin import feuds, fixtures, imports, live, points, post_battle, rounds, seasons, stages, teams

__all__ = [
    "feuds",
    "fixtures",
    "imports",
    "live",
    "points",
    "post_battle",
    "rounds",
    "seasons",
    "stages",
    "teams",
]
