import msgspec


class Options(msgspec.Struct, frozen=True, kw_only=True):
    """The table rules that a Judge chooses for a campaign. A new one needs a default."""

    strict_knockouts: bool = False
    """An NPC dropped by a non-lethal blow rolls at 0 Health like a hero, and may die."""
    damage_spills_over: bool = False
    """What is left of the blow that reaches 0 Health comes off negative health."""
    kill_by_intensity: bool = False
    """A kill result is resisted against the damage taken, not on the kill column."""
