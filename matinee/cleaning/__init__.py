"""From typed rows to clean clicks."""
