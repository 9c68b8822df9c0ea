"""Published runs: writing them, and reading them back."""
