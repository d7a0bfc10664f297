"""What every route shares: who is asking, how often they may, and how it pages, caches and refuses."""
