"""How a roster comes in and changes: files, drafts, approval and revisions."""
