"""From a user's files to typed rows."""
