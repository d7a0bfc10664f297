"""The story of each round. It is written afresh from the standing rows, so a correction rewrites it."""
