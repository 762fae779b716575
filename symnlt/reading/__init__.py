"""Text to a syntax tree: tokens with spans, and one closed grammar. Nothing here evaluates anything."""
