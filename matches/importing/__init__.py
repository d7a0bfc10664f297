"""Results in and out of a club's spreadsheet."""
