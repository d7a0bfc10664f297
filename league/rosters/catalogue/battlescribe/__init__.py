"""Making a warband list of a BattleScribe catalogue."""
