import json
import sys
from argparse import Namespace
from pathlib import Path

from campaigns.errors import Refusal
from campaigns.models import Campaign, Membership, Role
from campaigns.seats import Seat, seat_of_member
from characters.custom.selectors import shelves_of
from characters.importing.api import ImportOutcome
from characters.importing.documents import preview_of, warnings_of
from characters.importing.files import read_file
from characters.importing.reading import MAX_BYTES, Reading
from characters.importing.services import import_characters, rows_for
from rules.stats import ABILITIES
from uhweb.accounts.selectors import user_named


def run(arguments: Namespace) -> None:
    if not (arguments.dry_run or arguments.campaign):
        raise Refusal("Name the campaign to save into with --campaign, or add --dry-run.")
    seat = _seat(arguments.campaign, arguments.user) if arguments.campaign else None
    readings = read_file(_bytes_of(arguments.file), shelves_of(seat)).readings
    if seat is None or arguments.dry_run:
        if arguments.json:
            print(json.dumps({"characters": list(map(preview_of, readings))}, indent=2))
        else:
            print("\n".join(map(_described, readings)))
        return
    existing = arguments.existing.replace("-", "_")
    rows = rows_for(seat, readings, kind=arguments.kind or "", existing=existing)
    for row in rows:
        row.ticked = not (arguments.skip_incomplete and row.reading.missing)
    outcome = import_characters(seat=seat, rows=rows)
    print("\n".join(map(_described, readings)), file=sys.stderr)
    print(json.dumps(ImportOutcome(outcome).data, indent=2) if arguments.json else outcome.summary)


def _bytes_of(file: Path) -> bytes:
    if str(file) == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


def _described(reading: Reading) -> str:
    scores = " ".join(f"{stat[0].upper()} {reading.scores.get(stat, '?')}" for stat in ABILITIES)
    head = f"{reading.name or 'No name'} ({reading.place}): {scores}"
    return "\n  ! ".join([head, *warnings_of(reading)])


def _seat(campaign: str, user_name: str | None) -> Seat:
    """`campaign` is a name or an id. With no user, its first Judge acts."""
    wanted = campaign.casefold()
    ids = [c.pk for c in Campaign.objects.all() if wanted in (str(c.pk), c.name.casefold())]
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
