"""What passes between steps, and the settings file."""
