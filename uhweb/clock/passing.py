"""What a move of the clock does to everyone in a campaign. The preview and the move share it."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.errors import Refusal
from campaigns.folding import NameOrder
from campaigns.models import Campaign
from characters.bodies import body_of, load_vitals, profile_of
from characters.models import Character, Vitals
from combat.models import Combatant
from combat.naming import who_in
from combat.profiles import profile_in
from rules.harm.healing import pass_time
from rules.harm.recovery import stabilize
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR, TURN, Body, State
from rules.loans import DAY, MONTH, WEEK

UNITS = {"turns": TURN, "hours": HOUR, "days": DAY, "weeks": WEEK, "months": MONTH}
MOST_UNITS = 1000
LATEST_START_YEAR = 9000
END_OF_TIME = 900 * 365 * DAY
"""From the latest start, this still falls within the calendar."""


@dataclass(frozen=True)
class Move:
    amount: int
    unit: str
    unaided: bool = False
    """The dying are left to slip. Otherwise they get aid before the time passes."""

    @property
    def seconds(self) -> int:
        return self.amount * UNITS[self.unit]

    def end(self, campaign: Campaign) -> int:
        if campaign.clock + self.seconds > END_OF_TIME:
            raise Refusal("The calendar does not go that far.", field="amount")
        return campaign.clock + self.seconds


@dataclass(frozen=True)
class Patient:
    row: Vitals
    body: Body
    character: Character | None
    """None for a copy."""
    secret: bool

    @property
    def can_be_aided(self) -> bool:
        return self.body.vitals.state is State.DYING and not self.body.vitals.death_due


def patients_in(campaign: Campaign) -> Iterator[Patient]:
    """Every sheet, and every copy in a fight that has not ended."""
    characters = Character.objects.filter(campaign=campaign, present=True)
    in_order = characters.order_by("kind", NameOrder("name"), "created_at")
    for character in in_order.select_related("vitals"):
        body = body_of(character, campaign.edition)
        yield Patient(character.vitals, body, character, body.who.veiled)
    combatants = Combatant.objects.filter(
        character__in=characters, present=True, encounter__present=True, encounter__finished_at=None
    )
    rows = combatants.select_related("vitals", "character", "encounter")
    for row in rows.order_by("encounter__created_at", "position"):
        if row.is_copy:
            who, vitals = who_in(row.encounter, row), load_vitals(row.vitals)
            body = Body(
                who,
                profile_in(row, profile_of(row.character, campaign.edition)),
                vitals,
                is_npc=True,
            )
            yield Patient(row.vitals, body, None, who.veiled or row.encounter.draft)


def live_through(scene: Scene, patient: Patient, move: Move) -> None:
    """Leaves in the scene only this patient's events."""
    scene.events = []
    body, now, until = patient.body, scene.now, scene.now + move.seconds
    # Health that a boost lent goes when the boost does, before the rest of the time can heal.
    lent = body.marks if body.profile.health > body.usual.health else ()
    ends = {mark.until for mark in lent if mark.until and now < mark.until < until}
    for end in (*sorted(ends), until):
        stretch = Scene(scene.dice, scene.options, now, scene.edition)
        if patient.can_be_aided and not move.unaided:
            stabilize(stretch, body)
        pass_time(stretch, body, end)
        scene.events += stretch.events
        now = end
