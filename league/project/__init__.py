"""Settings and entry points. Other apps are named here only as strings."""
