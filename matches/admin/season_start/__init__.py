"""From nothing to a first round."""
