"""The template tags that all pages share, such as `action` and `remember`."""
