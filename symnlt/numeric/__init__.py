"""Evaluating on data: Z = Φ(X), and scores whose signs are always exact."""
