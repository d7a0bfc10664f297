"""Reading a roster from a file."""
