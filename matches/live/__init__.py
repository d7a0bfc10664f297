"""Live play: people answer a game's prompts, online or through a scorekeeper at the table."""
