"""Whether a finished run is fit to go live."""
