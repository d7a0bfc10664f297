"""The campaign's tables, as data, and the procedures that read them."""
