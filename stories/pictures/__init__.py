"""Storing the pictures of places, handouts and the like, and serving them."""
