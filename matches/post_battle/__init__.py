"""The post-battle sequence (C18)."""
