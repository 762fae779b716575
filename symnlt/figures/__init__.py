"""Figures: one scene of plain data, drawn by Matplotlib or written for pgfplots."""
