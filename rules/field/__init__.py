"""What the small games of the tourney field have in common (F1 to F4). It is not itself a game."""
