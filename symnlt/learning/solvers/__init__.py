"""From Z and y to w̃."""
