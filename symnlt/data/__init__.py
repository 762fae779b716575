"""Points and labels as people hold them: arrays, DataFrames and files."""
