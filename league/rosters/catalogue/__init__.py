"""What a club changes in the catalogue: a season's house rules, and warband lists of its own."""
