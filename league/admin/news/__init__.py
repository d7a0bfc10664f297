"""Announcements and webhooks."""
