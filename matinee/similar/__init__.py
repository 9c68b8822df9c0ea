"""Similar viewers, by MinHash and locality-sensitive hashing."""
