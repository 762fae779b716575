"""Exact real numbers: their signs, their plainest forms, and linear algebra on them."""
