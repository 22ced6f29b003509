"""A villain's scheme: a countdown on the game clock, which the heroes may be able to foil.

It runs out inside whichever entry moved the clock. An undo that would leave one overdue is refused.
"""
