"""The rogues' gallery: the foes whom the players have met, worked out from their fights.

Only the Judge's rulings are stored. Meetings and fates are read from the combatants and the
journal, so fights of any age count.
"""
