"""Combat as one state machine. `engine.run` takes a fight, an action and dice to events."""
