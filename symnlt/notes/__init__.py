"""Results in words: a document model, the narration, and thin renderers. Nothing here computes mathematics."""
