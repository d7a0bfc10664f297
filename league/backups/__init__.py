"""The whole installation in one file, and back. docs/backups.md states the format and its promise."""
