"""Who the segments are: their names, and what sets each apart."""
