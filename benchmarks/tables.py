"""Campaigns of a given size, for the other benchmarks. Django must be set up first."""

from dataclasses import dataclass
from itertools import count
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client

from campaigns.journal.writing import writing
from campaigns.models import Change, Entry, Membership, Role
from campaigns.seats import Seat, seat_of_member
from characters.bodies import build_of
from characters.models import Character
from characters.ownership import claim
from characters.services import create_character
from combat.encounters.combatants import Entrant, add_combatants
from combat.models import Encounter
from combat.play.services import perform
from rules.combat.actions import Act, Advance
from uhweb.sample import create_sample_campaign

USUAL = {"combatants": 20, "characters": 200, "entries": 10_000}
LARGE = {name: 10 * number for name, number in USUAL.items()}
PLAYERS = 5

_numbers = count()


@dataclass
class Table:
    judge: Seat
    players: list[Seat]
    hero: Character
    encounter: Encounter
    fighters: list[str]

    def attack(self, number: int) -> Act:
        actor, target = self.fighters[-1 - number % 10], self.fighters[number % 4]
        return Act(actors=(actor,), targets=(target,), damage=0, force=True)


def session_of(seat: Seat) -> str:
    client = Client()
    client.force_login(seat.user, backend="django.contrib.auth.backends.ModelBackend")
    return client.session.session_key or ""


def lay_table(*, combatants: int, characters: int, entries: int) -> Table:
    """The sample campaign, filled out, with its fight twenty attacks old."""
    judge = create_sample_campaign(user=User.objects.create_user(f"judge{next(_numbers)}"))
    campaign = judge.campaign
    users = [User.objects.create_user(f"player{next(_numbers)}") for _ in range(PLAYERS)]
    players = [
        seat_of_member(Membership.objects.create(campaign=campaign, user=user, role=Role.PLAYER))
        for user in users
    ]
    cast = {character.name: character for character in Character.objects.filter(campaign=campaign)}
    with writing(judge):
        for number in range(characters - len(cast)):
            create_character(
                seat=judge, name=f"NPC {number}", kind="npc", build=build_of(cast["Lookout"])
            )
    heroes = sorted((c for c in cast.values() if not c.is_npc), key=lambda c: c.name != "Rivet")
    for player, hero in zip(players, heroes, strict=False):
        claim(seat=player, character_id=hero.pk)
    _age_journal(judge, cast["Rivet"], entries)
    encounter = Encounter.objects.get(campaign=campaign)
    here = {"seat": judge, "encounter_id": encounter.pk}
    lookouts = Entrant(
        character=cast["Lookout"].pk, count=combatants - encounter.combatants.count()
    )
    add_combatants(entrants=[lookouts], **here)
    perform(action=Advance(), **here)
    fighters = [str(key) for key in encounter.combatants.values_list("pk", flat=True)]
    table = Table(judge, players, cast["Rivet"], encounter, fighters)
    for number in range(20):
        perform(action=table.attack(number), unasked=True, **here)
    return table


def _age_journal(judge: Seat, hero: Character, entries: int) -> None:
    """Repeats the latest entry. One in ten of the copies is about the hero."""
    campaign = judge.campaign
    campaign.refresh_from_db()
    values = Entry.objects.filter(campaign=campaign).order_by("sequence").values().last()
    values |= {"actor_id": judge.user.pk}
    copies = [
        Entry(**values | {"id": uuid4(), "group": uuid4(), "sequence": sequence})
        for sequence in range(campaign.revision + 1, entries + 1)
    ]
    Entry.objects.bulk_create(copies, 2000)
    about = (Change(entry=entry, kind="character", key=hero.pk) for entry in copies[::10])
    Change.objects.bulk_create(about, 2000)
    campaign.revision = entries
    campaign.save()
