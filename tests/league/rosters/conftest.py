import pytest

from tests.factories import approved


@pytest.fixture
def spur(season, owner):
    """Two heroes and a group of three, with 340 gold. In the editor they are rows 0 to 2, and 3 is empty."""
    knights = [
        {"name": "Ysolde", "xp": 8, "cost": 100, "leader": True, "skills": ["Dodge"], "equipment": ["Sword"]},
        {"name": "Old Wat"},
        {"name": "Mudfoots", "role": "henchman", "count": 3, "cost": 20},
    ]
    return approved(season, "Spur", knights, coach=owner)
