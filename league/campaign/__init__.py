"""What happens to teams between games: injuries, deals, captives, feuds and upkeep."""
