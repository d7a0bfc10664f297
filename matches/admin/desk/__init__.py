"""What seasons and fixtures put on the desk."""
