"""What the OpenAPI schema says of every route, beyond what each view declares."""
