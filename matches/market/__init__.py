"""The trading post, in a post-battle sequence and between games, and trades between coaches."""
