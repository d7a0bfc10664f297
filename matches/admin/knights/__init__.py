"""Knights, their injuries and drink, and captives."""
