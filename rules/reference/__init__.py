"""The rules as something to read, drawn from the data that the engine runs on."""
