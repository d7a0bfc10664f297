"""What has befallen each team: causes, their rows, and the values that those add up to."""
