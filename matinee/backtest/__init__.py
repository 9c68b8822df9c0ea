"""Whether the lists would have beaten trending, on the log's own past."""
