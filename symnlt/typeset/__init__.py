"""Mathematics, numbers and users' words as terminal text and as LaTeX."""
