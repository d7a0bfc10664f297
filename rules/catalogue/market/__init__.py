"""The trading post: the orders that a coach or the bot can place, and what each comes to (W7 to W11)."""
