"""A module for each subject, with its own routes."""
