"""Feature maps, boundaries, expansion and the exact sign test."""
