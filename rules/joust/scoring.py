"""What the dice of one pass are worth (J5, J7, J8, J13)."""

Faces = tuple[int, ...]

POINTS = {"miss": 0, "touch": 1, "broken": 3, "shattered": 5, "tip_to_tip": 5, "unhorsing": 10}


def hits(total: int, value: int) -> bool:
    return total == 2 or (total != 12 and total <= value)


def blow(faces: Faces, value: int, other_faces: Faces, other_value: int, unhorses_on: int) -> str:
    """The best result that applies to one knight's dice."""
    total = faces[0] + faces[1]
    if not hits(total, value):
        return "miss"
    if total <= unhorses_on:
        return "unhorsing"
    if total == other_faces[0] + other_faces[1] and hits(total, other_value):
        return "tip_to_tip"
    if faces[0] == faces[1]:
        return "shattered"
    return "broken" if total <= value - 3 else "touch"
