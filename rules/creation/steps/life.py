"""Talents, contacts and identity."""

from random import Random

import msgspec

from rules.build import Contact
from rules.catalogs import CONTACTS, GEAR, TALENTS
from rules.catalogs.entries import TalentEntry
from rules.creation.draft import Option, RollLine, Topic
from rules.creation.names import civilian_name, code_name
from rules.creation.sheet import Sheet
from rules.creation.steps.extras import slots_with_extras
from rules.creation.tables import EQUIPMENT_TALENTS, STARTING_GEAR, TABLES
from rules.creation.walk import Walk, catalog_options, plain_options
from rules.ranks import RANK_BY_LABEL

OPEN_SLOT = "Open slot"
SECRET, PUBLIC = "secret", "public"

_IDENTITIES = (
    Option(SECRET, "Secret", "Popularity −5, and a separate score for your civilian self."),
    Option(PUBLIC, "Public", "Popularity +10, and everyone knows where you live."),
)
_REPUTATIONS = (
    Option("none", "Nothing special"),
    Option("disliked", "Feared or disliked", "Popularity −5."),
    Option("ally", "Known to side with mutants", "Popularity −5."),
    Option("disliked ally", "Both", "Popularity −10."),
)
_NAMES_SUGGESTED = 3
_LEAST_INFAMY = 5
_WITH_CONDITIONS = {
    entry.name for entry in TALENTS if entry.alone or entry.builds_on or entry.specialty == "power"
}


def talents(walk: Walk) -> None:
    rolled, most = walk.roll("talents", "Number of talents", TABLES["talent_count"]).value
    slots, number = slots_with_extras(walk, "talent", rolled, most), 0
    while slots:
        number += 1
        entry = _talent(walk, number, slots)
        slots = 0 if entry.alone else slots - entry.cost


def _talent(walk: Walk, number: int, slots: int) -> TalentEntry:
    sheet, key, label = walk.sheet, f"talent{number}", f"Talent {number}"
    if walk.origin.equipment and number == 1:
        categories, label = EQUIPMENT_TALENTS, f"{label}: your science or profession"
    else:
        table = TABLES["talent_category"]
        categories = walk.roll(f"{key}.category", f"{label}: category", table).value
    held = {talent.name for talent in sheet.talents}
    options = [
        option
        for option, cost in catalog_options("talents", *categories)
        if cost <= slots
        and (
            (option.value not in held and option.value not in _WITH_CONDITIONS)
            or _may_take(TALENTS[option.value], held, sheet)
        )
    ]
    entry = TALENTS[walk.choose(key, label, Topic.TALENT, options)]
    own_powers = [power.entry.name for power in sheet.powers]
    specialty = walk.specialty(key, entry, own_powers if entry.specialty == "power" else None)
    _learn(sheet, key, entry, specialty)
    return entry


def _may_take(entry: TalentEntry, held: set[str], sheet: Sheet) -> bool:
    if entry.alone:
        return not held
    if entry.name in held:
        return entry.doubles or bool(entry.specialty)
    return held.issuperset(entry.builds_on) and (entry.specialty != "power" or bool(sheet.powers))


def _learn(sheet: Sheet, key: str, entry: TalentEntry, specialty: str) -> None:
    for index, talent in enumerate(sheet.talents):
        if (talent.name, talent.specialty.casefold()) == (entry.name, specialty.casefold()):
            sheet.talents[index] = msgspec.structs.replace(talent, level=talent.level + 1)
            return
    sheet.talents.append(entry.item(id=key, specialty=specialty))
    if entry.least_resources:
        sheet.least_resources = max(sheet.least_resources, RANK_BY_LABEL[entry.least_resources])
    name = specialty if entry.specialty == "weapon" else STARTING_GEAR.get(entry.name, "")
    weapon = GEAR.find(name)
    if weapon and all(gear.name != weapon.name for gear in sheet.gear):
        sheet.gear.append(weapon.item(id=f"{key}-gear"))


def contacts(walk: Walk) -> None:
    origin, sheet = walk.origin, walk.sheet
    rolled, most = walk.roll("contacts", "Number of contacts", TABLES["contact_count"]).value
    from_talents = sum(TALENTS[talent.name].contacts for talent in sheet.talents)
    slots, most = max(rolled, int(origin.equipment)) + from_talents, most + from_talents
    if origin.most_contacts is not None:
        slots, most = min(slots, origin.most_contacts), origin.most_contacts
    if slots != rolled:
        walk.note(f"Your origin and talents make it {slots}.")
    kinds = [
        option
        for entry, (option, _) in zip(CONTACTS, catalog_options("contacts"), strict=True)
        if origin.alien or not entry.aliens_only
    ]
    undecided = Option(OPEN_SLOT, "Decide in play", "Name this contact when you need one.")
    for number in range(1, slots_with_extras(walk, "contact", slots, most) + 1):
        key, backer = f"contact{number}", origin.equipment and number == 1
        label = "Your backer" if backer else f"Contact {number}"
        name = walk.choose(key, label, Topic.CONTACT, kinds if backer else [undecided, *kinds])
        if name == OPEN_SLOT:
            sheet.contacts.append(Contact(id=key, name=name))
        else:
            sheet.contacts.append(CONTACTS[name].item(id=key, note="Backer" if backer else ""))


def identity(walk: Walk) -> None:
    sheet, villain = walk.sheet, walk.draft.villain
    known = walk.choose("identity", "Is your identity known?", Topic.IDENTITY, _IDENTITIES)
    sheet.secret_identity = known == SECRET
    popularity = walk.origin.popularity + (-5 if sheet.secret_identity else 10)
    if villain:
        popularity = -max(popularity, _LEAST_INFAMY)
    else:
        options = _REPUTATIONS[:2] if walk.origin.mutant else _REPUTATIONS
        label = "How does the public see you?"
        seen = walk.choose("reputation", label, Topic.REPUTATION, options, default="none")
        popularity -= 5 * sum(mark in seen for mark in ("disliked", "ally"))
    sheet.popularity = popularity
    sheet.civilian_popularity = max(popularity, 0) if sheet.secret_identity else None

    # Seeded from the dice, so that a reload suggests the same names. They are taken as they were
    # walked, because PostgreSQL does not keep the order of `rolls`.
    random = Random(bytes(line.die or 0 for line in walk.lines if isinstance(line, RollLine)))
    names = dict.fromkeys(code_name(sheet, random, villain) for _ in range(_NAMES_SUGGESTED))
    sheet.name = walk.choose("name", "Name", Topic.NAME, plain_options(names), free=True)
    suggested = plain_options([civilian_name(random)])
    sheet.civilian_name = walk.choose(
        "civilian-name", "Civilian name", Topic.CIVILIAN_NAME, suggested, default="", free=True
    )
