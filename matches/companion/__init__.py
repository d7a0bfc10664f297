"""The table companion: setting a battle up, and the tally that its phones share."""
