"""Power stunts: proposing, trying and mastering them."""
