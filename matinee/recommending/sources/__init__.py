"""The sources of evidence that the ranker weighs."""
