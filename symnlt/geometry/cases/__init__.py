"""Which values of the parameters give which shape."""
