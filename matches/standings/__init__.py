"""The standings: which games count, how teams are ranked, and the bytes that are served."""
