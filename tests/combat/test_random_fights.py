"""Seeded fights of random actions, through the services that the pages and the API use."""

import os
from collections import Counter
from itertools import cycle
from random import Random
from uuid import uuid4

import pytest
from django.db import transaction
from msgspec.structs import replace

from campaigns.journal.reading import entries_for, latest_in_effect, stories
from campaigns.journal.undo import redo, undo
from campaigns.seats import seat_of
from characters import chance
from combat.access import table_for
from combat.api.shapes import encounter_reply
from combat.encounters.combatants import Entrant, add_combatants, set_habits, stage_combatant
from combat.encounters.services import change_encounter, create_encounter
from combat.maps.services import set_up_map
from combat.play.pending import pending_of
from combat.play.services import answer, perform
from combat.scenes.services import add_props, change_prop, remove_prop
from rules.areas import Spot
from rules.combat import actions
from rules.combat.moves import common_moves, pressing_moves, sheet_moves
from rules.combat.order import up_now
from rules.combat.play import Topic
from rules.combat.props import Thing
from rules.combat.state import Declaration, Defense, InitiativeMode, Phase, Side
from rules.combat.tactics import TACTICS
from rules.editions import EDITIONS
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Heal, Impose, Lift
from rules.harm.vitals import State
from tests.backups.round_trip import assert_its_file_comes_back
from tests.combat.fights import stored_state
from tests.factories import CharacterFactory, make_character
from tests.rules.powers.random_play import check_nothing_is_orphaned, random_act, random_build
from tests.rules.scenes.random_scenes import (
    check_the_scene_holds_together,
    random_prop,
    random_scene_action,
)

FIGHTS = int(os.environ.get("RANDOM_FIGHTS", "4"))
STEPS = 50
MOST_QUESTIONS = 20


def line_up(judge, player):
    rivet = make_character(
        player,
        karma=400,
        fighting=50,
        strength=30,
        agility=40,
        talents=["Martial Arts D", "First Aid"],
    )
    powers = {"Mind Blast": 20, "Force Field Generation": 20, "Regeneration": 20}
    petrel = make_character(player, "Petrel", karma=90, powers=powers, gear=["Stun Rifle"])
    powers = {"Body Armor": 20, "Fire Generation": 30, "Blinding Touch": 30}
    boss = make_character(judge, "Slag", kind="npc", unique=True, fighting=40, powers=powers)
    thug = make_character(judge, "Thug", kind="npc", fighting=30, gear=["Knife", "Shotgun"])
    lurker = make_character(judge, "Lurker", kind="npc", gear=["Sword"])
    return [
        *(Entrant(character=sheet.pk) for sheet in (rivet, petrel, boss)),
        Entrant(character=lurker.pk, hidden=True, alias="Shadow"),
        Entrant(character=thug.pk, count=3),
    ]


class Game:
    most_refused = STEPS / 2

    def line_up(self, seed):
        return line_up(self.judge, self.player)

    def __init__(self, judge, player, seed):
        self.random, self.judge, self.player = Random(seed), judge, player
        entrants = self.line_up(seed)
        self.thug = entrants[-1].character
        self.id = create_encounter(seat=judge, name="Brawl", entrants=entrants).pk

    @property
    def table(self):
        return table_for(seat_of(self.judge.user, self.judge.campaign.pk), self.id)

    def pick(self, options):
        return self.random.choice(list(options))

    def odds(self, percent):
        return self.random.randrange(100) < percent

    def seat_for(self, fighter):
        return self.judge if fighter.is_npc or self.odds(30) else self.player

    def perform(self, action, seat=None):
        perform(seat=seat or self.judge, encounter_id=self.id, action=action)

    def act(self, fight, anyone):
        up = up_now(fight)
        actor = up[0] if up and self.odds(80) else anyone
        moves = [*pressing_moves(fight, actor) * 4, *sheet_moves(actor) * 3, *common_moves(actor)]
        move = self.pick(moves)
        others = [f for f in fight.fighters.values() if f is not actor]
        dying = [f for f in others if f.vitals.state is State.DYING and move.id == "aid"]
        foes = dying or [f for f in others if f.side is not actor.side]
        targets = tuple(self.pick(foes).id for _ in range(1 + self.odds(20)))
        if fight.phase is Phase.DECLARE:
            action = actions.Declare(
                (actor.id,), Declaration(move.id, targets[0]), karma=self.odds(20)
            )
        else:
            mates = [f.id for f in up if f.group and f.group == actor.group]
            action = actions.Act(
                actors=tuple(mates) or (actor.id,),
                targets=targets,
                move=move.id,
                trait="psyche",
                tactics=(self.pick(TACTICS),) if self.odds(40) else (),
                karma=not mates and self.odds(30),
            )
        self.perform(action, self.seat_for(actor))

    def advance(self, fight, anyone):
        self.perform(self.pick([actions.Advance(), actions.NewTurn()]))

    def rearrange(self, fight, anyone):
        key = anyone.id
        choices = [
            actions.HoldAction((key,)),
            actions.Pass((key,)),
            actions.Reorder(key, self.odds(50)),
            actions.SetInitiative(key, self.random.randint(1, 10)),
            actions.SetActions(key, self.random.randint(0, 2)),
        ]
        self.perform(self.pick(choices))

    def treat(self, fight, anyone):
        if anyone.vitals.state is State.DYING and self.odds(60):
            return self.perform(actions.Cling(anyone.id, self.odds(50)), self.seat_for(anyone))
        kind = self.pick(Kind)
        name = self.pick(fight.fighters) if kind in (Kind.HELD, Kind.PARTIAL_HOLD) else "Dazed"
        lifts = [Lift(c.kind, c.name) for c in fight.conditions_of(anyone)]
        choices = [Damage(45, lethal=True), Heal(25), Impose(kind, name, -1, 1), *lifts]
        return self.perform(actions.Treat((anyone.id,), self.pick(choices)))

    def direct(self, fight, anyone):
        here = {"seat": self.judge, "encounter_id": self.id}
        match self.random.randrange(6):
            case 0:
                add_combatants(
                    **here, entrants=[Entrant(character=self.thug, hidden=self.odds(50))]
                )
            case 1:
                stage_combatant(**here, combatant_id=anyone.id, hidden=not anyone.who.hidden)
            case 2 | 3:
                procedure = {
                    "initiative": self.pick(InitiativeMode),
                    "declaring": self.odds(40),
                    "approval": self.odds(40),
                }
                change_encounter(**here, procedure=procedure)
            case _:
                habits = {"defense": self.pick(Defense), "ask_defense": True, "ask_karma": True}
                set_habits(**here, combatant_id=anyone.id, habits=habits)

    def step(self):
        fight = self.table.fight
        kinds = [self.act, self.advance, self.rearrange, self.treat, self.direct]
        (kind,) = self.random.choices(kinds, [10, 4, 1, 2, 3])
        kind(fight, self.pick(fight.fighters.values()))

    def settle(self):
        """Answers until nothing is asked. No answer on offer may be refused."""
        for asked in range(MOST_QUESTIONS):
            table = self.table
            if (flight := pending_of(table.encounter)) is None:
                return asked
            question = flight.question
            assert encounter_reply(self.player, self.id)["question"]
            seat = self.seat_for(table.fight.fighters[question.fighter])
            answer(
                seat=self.judge if question.topic is Topic.APPROVAL else seat,
                encounter_id=self.id,
                question_id=flight.question_id,
                choice=self.pick(question.choices),
                karma=bool(question.die) and self.odds(50),
            )
        pytest.fail("The questions never end.")


class PowerGame(Game):
    """Everyone has powers and gear from the catalogs, and every other game has a map."""

    most_refused = STEPS * 0.8

    def __init__(self, judge, player, seed):
        super().__init__(judge, player, seed)
        if seed % 2:
            set_up_map(seat=judge, encounter_id=self.id, columns=3, rows=1)

    def line_up(self, seed):
        def sheet(n, seat, name, **fields):
            build = random_build(self.random, seed * 5 + n)
            return CharacterFactory(seat=seat, name=name, build=build, **fields).pk

        return [
            Entrant(character=sheet(0, self.player, "Rivet", karma=400)),
            Entrant(character=sheet(1, self.player, "Petrel", karma=90)),
            Entrant(character=sheet(2, self.judge, "Slag", kind="npc", unique=True)),
            Entrant(
                character=sheet(3, self.judge, "Lurker", kind="npc"), hidden=True, alias="Shadow"
            ),
            Entrant(character=sheet(4, self.judge, "Thug", kind="npc"), count=2),
        ]

    def act(self, fight, anyone):
        toggles = anyone.profile.kit.toggles
        if toggles and self.odds(25):
            key = self.pick(toggles).id
            flip = Flip(key, key not in anyone.profile.kit.switched_on)
            return self.perform(actions.Treat((anyone.id,), flip))
        if self.odds(30):
            return super().act(fight, anyone)
        action = random_act(self.random, fight, anyone)
        return self.perform(replace(action, choice=action.choice.replace("wolf", "stock:bear")))


class SceneGame(Game):
    """With bystanders, and props that come, go, hide and show. Every other game has a map."""

    most_refused = STEPS * 0.7

    def __init__(self, judge, player, seed):
        super().__init__(judge, player, seed)
        self.here = {"seat": judge, "encounter_id": self.id}
        if seed % 2:
            set_up_map(columns=3, rows=1, **self.here)

    def line_up(self, seed):
        clerk = make_character(self.judge, "Clerk", kind="npc").pk
        return [Entrant(character=clerk, count=3, side=Side.BYSTANDERS), *super().line_up(seed)]

    def act(self, fight, anyone):
        if self.odds(25):
            return super().act(fight, anyone)
        return self.perform(random_scene_action(self.random, fight, anyone))

    def rearrange(self, fight, anyone):
        if not fight.props:
            return super().rearrange(fight, anyone)
        prop = self.pick(fight.props.values())
        if self.odds(25):
            return remove_prop(prop_id=prop.id, **self.here)
        return change_prop(prop_id=prop.id, hidden=not prop.hidden, **self.here)

    def treat(self, fight, anyone):
        prop = random_prop(self.random, fight)
        prop.id, prop.hidden = str(uuid4()), self.odds(20)

        def make(fight):
            if fight.grid and isinstance(prop, Thing):
                fight.move_to(prop.id, fight.spots.get(anyone.id) or Spot(0.5, 0.5))
            return [prop]

        add_props(make=make, **self.here)

    def direct(self, fight, anyone):
        (self.treat if self.odds(70) else super().direct)(fight, anyone)


def check_bounds(fight):
    for fighter in fight.fighters.values():
        vitals, profile = fighter.vitals, fighter.profile
        assert 0 <= vitals.damage <= profile.health
        assert 0 <= vitals.negative_damage <= profile.negative_health
        assert 0 <= vitals.mental_damage <= profile.mental_health
        assert 0 <= vitals.endurance_lost <= profile.ranks["endurance"]
        assert 0 <= fighter.turn.acted <= fighter.turn.actions
        assert fighter.purse.balance >= 0
        assert fighter.health or not fighter.conscious
        assert not vitals.death_due or vitals.state is State.DYING


@pytest.mark.parametrize(("seed", "edition"), list(zip(range(FIGHTS), cycle(EDITIONS))))
@pytest.mark.parametrize("kind", [Game, PowerGame, SceneGame])
def test_random_actions_never_crash_or_hang_and_can_all_be_undone(
    judge, player, kind, seed, edition, monkeypatch
):
    judge.campaign.edition_key = edition
    judge.campaign.save()
    monkeypatch.setattr(chance, "source", Random(seed))
    game, tally = kind(judge, player, seed), Counter()
    history = [stored_state()]
    for _ in range(STEPS):
        last = latest_in_effect(judge)
        try:
            game.step()
        except RuleError:
            tally["refused"] += 1
        tally["questions"] += game.settle()
        state, entry = stored_state(), latest_in_effect(judge)
        if entry == last:
            assert state == history[-1]
            continue
        check_bounds(game.table.fight)
        check_nothing_is_orphaned(game.table.fight)
        check_the_scene_holds_together(game.table.fight)
        if game.odds(30):
            undo(seat=judge)
            assert stored_state() == history[-1]
            redo(seat=judge, entry_id=entry.pk)
            assert stored_state() == state
        history.append(state)
    assert tally["refused"] < game.most_refused
    with transaction.atomic():  # In mid-fight, and with no trace in `stored_state`.
        assert_its_file_comes_back(judge)
        transaction.set_rollback(True)
    game.perform(actions.Finish())
    for seat in (judge, player):
        assert encounter_reply(seat, game.id)["status"] == "finished"
        lines = [line for story in stories(seat, entries_for(seat)) for line in story.lines]
        text = " ".join(part for line in lines for part in (line.html, *line.details))
        assert "None" not in text
        assert ("Lurker" in text) == seat.is_judge
    for state in reversed(history):
        undo(seat=judge)
        assert stored_state() == state
    assert_its_file_comes_back(judge)
