"""What every game shares: prompts, events, dice, the driver and records."""
