"""What a coach does after a game and between games: the sequence, the market, trades and captives."""
