"""Getting an account, and getting into it."""
