"""Fights played to their end, for the story that is told of them."""

from campaigns.journal.reading import latest_in_effect
from combat.access import table_for
from combat.awards.proposals import ending_for
from combat.awards.services import confirm_awards
from combat.encounters.combatants import Entrant, add_combatants, stage_combatant
from combat.encounters.crowds import Crowd, add_crowd
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat import actions
from rules.combat.state import Defense
from rules.harm.treatments import Impose
from tests.factories import make_character


def villain(judge, name="Bilgewater", **build):
    return make_character(judge, name, kind="npc", unique=True, **build)


class Brawl:
    def __init__(self, judge, hero, name="Pier 9", **encounter):
        self.judge, self.encounter = judge, create_encounter(seat=judge, name=name, **encounter)
        self.here = {"seat": judge, "encounter_id": self.encounter.pk}
        (self.hero,) = self.add(hero)

    def add(self, character, **staging):
        return add_combatants(entrants=[Entrant(character=character.pk, **staging)], **self.here)

    def do(self, action, **dice):
        return perform(action=action, dice=dice, unasked=True, **self.here)

    def start(self):
        self.do(actions.Advance())

    def punch(self, target, attack=60):
        """With a Strength of 50, it drops anyone who is Good in all."""
        blow = actions.Act(actors=(self.hero,), targets=(target,), force=True, defense=Defense.NONE)
        return self.do(blow, attack=attack)

    def impose(self, who, kind, **how):
        self.do(actions.Treat((who,), Impose(kind, **how)))

    def stage(self, who, **staging):
        stage_combatant(combatant_id=who, **staging, **self.here)
        return latest_in_effect(self.judge)

    def rescue(self, count):
        crowd = add_crowd(crowd=Crowd(count=count, name="Night crew"), **self.here)
        self.do(actions.Act(actors=(self.hero,), targets=tuple(crowd), move="rescue", force=True))

    def end(self, crime=""):
        ending = ending_for(self.judge, table_for(self.judge, self.encounter.pk), crime)
        awards = {"awards": [*ending.crime, *ending.deeds], "popularity": ending.popularity}
        confirm_awards(finish=actions.Finish(), **awards, **self.here)
        return latest_in_effect(self.judge)
