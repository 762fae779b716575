"""One account for each type of result: what is said of it, as blocks."""
