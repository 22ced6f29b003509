"""A query for each row shows at any two sizes. benchmarks/ times the large ones."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.tables import HARMLESS, lay_table
from campaigns.journal.undo import undo
from combat.play.services import perform
from rules.combat import actions

SMALLER = {"combatants": 20, "characters": 60, "entries": 300}
LARGER = {"combatants": 45, "characters": 150, "entries": 900}


def queries_at(size, web):
    table, counts = lay_table(**size), {}

    def count(name, work):
        with CaptureQueriesContext(connection) as captured:
            result = work()
        assert getattr(result, "status_code", 200) == 200, name
        counts[name] = len(captured)

    campaign, fight, hero = table.judge.campaign, table.encounter, table.hero
    home = campaign.get_absolute_url()
    pages = {
        "tracker": fight.get_absolute_url(),
        "sheet": hero.get_absolute_url(),
        "campaign": home,
        "roster": f"{home}roster/",
        "encounters": f"{home}encounters/",
        "journal": f"{home}journal/",
        "Karma": f"{home}karma/",
        "API encounter": f"/api/v1/encounters/{fight.pk}/",
        "API characters": f"/api/v1/campaigns/{campaign.pk}/characters/",
        "API journal": f"/api/v1/campaigns/{campaign.pk}/journal/",
    }
    for role, seat in (("Judge", table.judge), ("player", table.players[0])):
        client = web(seat)
        for name, path in pages.items():
            count(f"{name}, {role}", lambda client=client, path=path: client.get(path))

    here = {"seat": table.judge, "encounter_id": fight.pk}
    count("attack", lambda: perform(action=table.attack(1), dice=HARMLESS, unasked=True, **here))
    count("undo of the attack", lambda: undo(seat=table.judge))
    perform(action=actions.NewTurn(), **here)  # Ends what the opening blows left behind.
    count("new turn", lambda: perform(action=actions.NewTurn(), **here))
    count("undo of the turn", lambda: undo(seat=table.judge))
    return counts


def test_pages_and_actions_make_as_many_queries_in_a_larger_campaign(db, web):
    assert queries_at(LARGER, web) == queries_at(SMALLER, web)
