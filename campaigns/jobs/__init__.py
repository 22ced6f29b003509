"""Long jobs: how far they have come, and how other writers wait for them."""
