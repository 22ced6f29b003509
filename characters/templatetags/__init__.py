"""Template tags for the builder, Karma, printing and recovery."""
