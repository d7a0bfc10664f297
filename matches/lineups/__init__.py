"""Who plays in a fixture, and what a battle report says of them."""
