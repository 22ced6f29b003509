"""A villain's scheme: a countdown on the game clock, which the heroes may be able to foil."""
