import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from campaigns.errors import Refusal
from campaigns.models import Campaign, Membership, Role
from campaigns.seats import Seat, seat_of_member
from characters.custom.selectors import shelves_of
from characters.importing.api import ImportCorrection, ImportOutcome
from characters.importing.corrections import correct_as_listed
from characters.importing.documents import preview_of, warnings_of
from characters.importing.effects import doubts_in, effect_of, spots_in
from characters.importing.files import read_file
from characters.importing.reading import MAX_BYTES, Reading
from characters.importing.services import Row, import_characters, rows_for
from rules.editions import CORE, Edition
from rules.stats import ABILITIES
from uhweb.accounts.selectors import user_named


def run(arguments: Namespace) -> None:
    if not (arguments.dry_run or arguments.campaign):
        raise Refusal("Name the campaign to save into with --campaign, or add --dry-run.")
    seat = _seat(arguments.campaign, arguments.user) if arguments.campaign else None
    shelves, edition = shelves_of(seat), seat.campaign.edition if seat else CORE
    readings = read_file(_bytes_of(arguments.file), shelves).readings
    if corrections := getattr(arguments, "corrections", None):
        correct_as_listed(readings, _corrections_in(corrections), shelves)
    if seat is None or arguments.dry_run:
        if arguments.json:
            characters = [preview_of(reading, edition) for reading in readings]
            to_check = [doubt.plain() for doubt in doubts_in(Row(r, "") for r in readings)]
            print(json.dumps({"characters": characters, "to_check": to_check}, indent=2))
        else:
            print("\n".join(_described(reading, edition) for reading in readings))
        return
    existing = arguments.existing.replace("-", "_")
    rows = rows_for(seat, readings, kind=arguments.kind or "", existing=existing)
    for row in rows:
        row.ticked = not (arguments.skip_incomplete and row.reading.missing)
    outcome = import_characters(seat=seat, rows=rows)
    print("\n".join(_described(reading, edition) for reading in readings), file=sys.stderr)
    print(json.dumps(ImportOutcome(outcome).data, indent=2) if arguments.json else outcome.summary)


def _bytes_of(file: Path) -> bytes:
    if str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


def _corrections_in(file: Path) -> list[dict[str, Any]]:
    try:
        listed = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{file} is not JSON: {error}") from None
    shape = ImportCorrection(data=listed, many=True)
    if not shape.is_valid():
        raise Refusal(f"{file} is not a list of corrections: {json.dumps(shape.errors)}")
    return list(shape.validated_data)


def _described(reading: Reading, edition: Edition) -> str:
    scores = " ".join(f"{stat[0].upper()} {reading.scores.get(stat, '?')}" for stat in ABILITIES)
    head = f"{reading.name or 'No name'} ({reading.place}): {scores}"
    lines = [head]
    for effect in (effect_of(spot, edition) for spot in spots_in(reading)):
        verdict = [] if effect.fights else ["Does nothing in a fight."]
        lines.append(f"  {effect.spot.name}: {' '.join([*effect.sentences, *verdict])}")
    return "\n  ! ".join(["\n".join(lines), *warnings_of(reading)])


def _seat(campaign: str, user_name: str | None) -> Seat:
    """`campaign` is a name or an id. With no user, its first Judge acts."""
    wanted = campaign.casefold()
    campaigns = Campaign.objects.filter(erase_after=None)
    ids = [c.pk for c in campaigns if wanted in (str(c.pk), c.name.casefold())]
    members = Membership.objects.filter(campaign__in=ids).order_by("joined_at")
    members = (
        members.filter(user=user_named(user_name)) if user_name else members.filter(role=Role.JUDGE)
    )
    found = {member.campaign_id: member for member in reversed(members)}
    if len(found) > 1:
        choices = ", ".join(map(str, found))
        raise Refusal(f"Several campaigns are named {campaign!r}. Give one of these ids: {choices}")
    if not found:
        whose = f" of {user_name!r}" if user_name else ""
        raise Refusal(f"No campaign{whose} has the name or id {campaign!r}.")
    return seat_of_member(found.popitem()[1])
