"""Polynomials with exact coefficients: their order, expansion, factors and real zeros."""
