"""An organiser's approvals and rulings."""
