"""The guided post-battle sequence."""
