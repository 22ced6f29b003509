from combat.access import table_for
from combat.encounters.combatants import Entrant, add_combatants
from combat.encounters.services import create_encounter
from combat.order_view import order_of
from combat.play.services import perform
from combat.tracker.panel import panel_for
from rules.combat import actions
from rules.combat.state import Defense


class Scene:
    """An encounter driven through the services, by its Judge."""

    def __init__(self, judge, name="Pier 9", **encounter):
        self.judge = judge
        self.encounter = create_encounter(seat=judge, name=name, **encounter)
        self.url = self.encounter.get_absolute_url()
        self.here = {"seat": judge, "encounter_id": self.encounter.pk}

    def add(self, character, **staging):
        return add_combatants(entrants=[Entrant(character=character.pk, **staging)], **self.here)

    def do(self, action, **dice):
        return perform(action=action, dice=dice, unasked=True, **self.here)

    def start(self, first):
        self.do(actions.Advance())
        for fighter in self.table.fight.fighters.values():
            if fighter.turn.initiative is not None:
                self.do(actions.SetInitiative(fighter.id, 1))
        self.do(actions.SetInitiative(first, 10))

    def punch(self, attacker, target, **dice):
        return self.do(
            actions.Act(actors=(attacker,), targets=(target,), defense=Defense.NONE), **dice
        )

    @property
    def table(self):
        return table_for(self.judge, self.encounter.pk)

    def panel(self, seat, *keys):
        table = self.table
        return panel_for(seat, table, [table.fight.fighter(key) for key in keys])

    def names(self, public=True):
        return [row.name for row in order_of(self.table, public=public).rows]

    def health(self):
        return [row.health.current for row in order_of(self.table, public=False).rows]
