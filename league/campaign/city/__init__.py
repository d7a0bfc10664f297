"""A ruined city for a season's map: its plan, its districts' names and its drawing."""
