"""What a boundary looks like in X-space."""
