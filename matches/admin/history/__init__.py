"""What has befallen teams, and the audit log."""
