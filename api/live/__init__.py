"""Live matches: what the pages of live play use, and so all that a coach's bot needs."""
