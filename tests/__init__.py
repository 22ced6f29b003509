"""The tests, by feature. Those in `browser` are a pytest run of their own."""
