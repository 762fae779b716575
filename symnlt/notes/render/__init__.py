"""Blocks in each format."""
