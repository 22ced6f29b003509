"""Buying one more power, talent or contact than the dice gave."""

from rules.creation.draft import Option, Topic
from rules.creation.walk import Walk
from rules.ranks import Rank
from rules.wording import counted

NOTHING, QUIRK_POINTS, RESOURCES = "no", "quirks", "resources"

_PRICES = {"power": (3, 2), "talent": (2, 1), "contact": (1, 1)}
"""In quirk points, and in ranks of Resources."""


def slots_with_extras(walk: Walk, thing: str, slots: int, most: int) -> int:
    """Offers one more at a time, while there is room for it and something to pay with."""
    sheet, (points, ranks) = walk.sheet, _PRICES[thing]
    while slots < most:
        key, label = f"extra-{thing}{slots + 1}", f"Buy {thing} slot {slots + 1}?"
        options = [Option(NOTHING, "No")]
        by_quirks = sheet.quirk_points >= points and walk.choices.get(key) == QUIRK_POINTS
        if by_quirks or (sheet.quirk_points >= points and walk.edition.quirks):
            price = counted(points, "quirk point")
            options.append(Option(QUIRK_POINTS, f"For {price}", f"You have {sheet.quirk_points}."))
        poorer = sheet.resources.shifted(-ranks)
        # Resources that a talent guarantees cannot be sold.
        if poorer >= max(sheet.least_resources, Rank.FEEBLE):
            change = f"{sheet.resources.label} becomes {poorer.label}."
            options.append(Option(RESOURCES, f"For {counted(ranks, 'rank')} of Resources", change))
        if len(options) == 1:
            break
        with walk.needing("quirks" if by_quirks else None):
            paid = walk.choose(key, label, Topic.EXTRA, options, default=NOTHING)
        if paid == NOTHING:
            break
        if paid == QUIRK_POINTS:
            sheet.quirk_points -= points
        else:
            sheet.resources = poorer
        slots += 1
    return slots
