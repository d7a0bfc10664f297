"""Settings and entry points. Other apps are named here only as strings."""

VERSION = "0.1.0"
