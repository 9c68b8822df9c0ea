"""What, when and how a household watches."""
