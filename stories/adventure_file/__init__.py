"""An adventure as one file, with all that it needs in another campaign."""
