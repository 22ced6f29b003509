"""The dice method, one function for each step."""
