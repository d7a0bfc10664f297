"""The admin's front page, and the notices on it."""
