"""Telling people and programs what has happened: notices, the feed of events, and webhooks."""
