"""The readers for each kind of file or text that can be imported."""
