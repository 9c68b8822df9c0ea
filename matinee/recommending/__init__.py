"""What to show each viewer next."""
