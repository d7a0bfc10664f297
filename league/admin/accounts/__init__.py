"""Signing in, accounts, invitations and tokens."""
