"""Tokens: making and revoking them, and telling who holds one."""
