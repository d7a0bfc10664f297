"""The bot that makes an NPC warband's choices, by the rules that bind a coach (W23)."""
