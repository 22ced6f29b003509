"""Which heroes are here tonight."""
