"""Campaigns of a given size, for benchmarks and for the tests that count queries."""

from dataclasses import dataclass
from itertools import count
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from campaigns.models import Change, Entry, Membership, Role
from campaigns.seats import Seat, seat_of_member
from characters.models import Character, Dossier, KarmaAccount, Vitals
from characters.ownership import claim
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from combat.models import Encounter
from combat.play.services import perform
from rules.combat.actions import Act, Advance
from uhweb.sample import create_sample_campaign

USUAL = {"combatants": 20, "characters": 200, "entries": 10_000}
LARGE = {name: 10 * number for name, number in USUAL.items()}
PLAYERS = 5
HARMLESS = {"attack": 60, "check": 99}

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


def plain_ambush(judge: Seat) -> Encounter:
    """The sample's heroes against five of its foes, one of them hidden, with no map or scenery."""
    cast = {character.name: character for character in judge.campaign.characters.all()}
    entrants = [Entrant(character=each.pk) for each in cast.values() if not each.is_npc]
    entrants += [
        Entrant(character=cast["Bilgewater"].pk),
        Entrant(character=cast["Madame Fathom"].pk, hidden=True),
        Entrant(character=cast["Dock thug"].pk, count=3),
    ]
    return create_encounter(seat=judge, name="Ambush", entrants=entrants)


def lay_table(*, combatants: int, characters: int, entries: int) -> Table:
    """The sample campaign, filled out, with a fight twenty attacks old."""
    judge = create_sample_campaign(user=User.objects.create_user(f"judge{next(_numbers)}"))
    campaign = judge.campaign
    users = [User.objects.create_user(f"player{next(_numbers)}") for _ in range(PLAYERS)]
    players = [
        seat_of_member(Membership.objects.create(campaign=campaign, user=user, role=Role.PLAYER))
        for user in users
    ]
    cast = {character.name: character for character in Character.objects.filter(campaign=campaign)}
    _multiply(cast["Lookout"], characters - len(cast))
    heroes = sorted((c for c in cast.values() if not c.is_npc), key=lambda c: c.name != "Rivet")
    for player, hero in zip(players, heroes, strict=False):
        claim(seat=player, character_id=hero.pk)
    _age_journal(judge, cast["Rivet"], entries)
    encounter = plain_ambush(judge)
    here = {"seat": judge, "encounter_id": encounter.pk}
    lookouts = Entrant(
        character=cast["Lookout"].pk, count=combatants - encounter.combatants.count()
    )
    add_combatants(entrants=[lookouts], **here)
    perform(action=Advance(), **here)
    fighters = [str(key) for key in encounter.combatants.values_list("pk", flat=True)]
    table = Table(judge, players, cast["Rivet"], encounter, fighters)
    for number in range(20):
        perform(action=table.attack(number), dice=HARMLESS, unasked=True, **here)
    return table


def _multiply(npc: Character, copies: int) -> None:
    campaign = npc.campaign
    vitals = Vitals.objects.bulk_create(Vitals(campaign=campaign) for _ in range(copies))
    purses = KarmaAccount.objects.bulk_create(KarmaAccount(campaign=campaign) for _ in vitals)
    values = Character.objects.values().get(pk=npc.pk)
    differences = (
        {"id": uuid4(), "name": f"NPC {number}", "vitals_id": body.pk, "karma_id": purse.pk}
        for number, (body, purse) in enumerate(zip(vitals, purses, strict=True))
    )
    made = Character.objects.bulk_create(Character(**values | each) for each in differences)
    Dossier.objects.bulk_create(Dossier(character=character) for character in made)


def _age_journal(judge: Seat, hero: Character, entries: int) -> None:
    """Repeats the latest entry. One in ten of the copies is about the hero."""
    campaign = judge.campaign
    campaign.refresh_from_db()
    latest = campaign.entries.latest("sequence")
    Entry.objects.filter(pk=latest.pk).update(actor=judge.user)
    numbers = range(campaign.revision + 1, entries + 1)
    ids = sorted(uuid4() for _ in numbers)
    # In SQL, since the ORM would take ten times as long.
    own = ("id", "group", "sequence")
    same = [field.column for field in Entry._meta.fields if field.column not in own]
    columns, copied = (", ".join(f'"{name}"' for name in each) for each in ([*own, *same], same))
    table = Entry._meta.db_table
    copy = f"INSERT INTO {table} ({columns}) SELECT %s, %s, %s, {copied} FROM {table} WHERE id = %s"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(
            copy,
            [(key.hex, key.hex, n, latest.pk.hex) for key, n in zip(ids, numbers, strict=True)],
        )
    about = (Change(entry_id=entry, kind="character", key=hero.pk) for entry in ids[::10])
    Change.objects.bulk_create(about, 2000)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # As its autovacuum would have, while a journal grew.
    campaign.revision = entries
    campaign.save()
