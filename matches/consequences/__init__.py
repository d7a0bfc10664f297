"""What a game does to its teams."""
