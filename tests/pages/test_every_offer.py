"""Every move of every catalog power, as the panel opens on it, in a stored fight."""

import pytest

from campaigns.errors import Refusal
from campaigns.journal.undo import undo
from combat.maps.services import set_up_map
from combat.play.services import perform
from combat.tracker.panel import act_offered, panel_for
from combat.tracker.preview import preview_of
from rules.catalogs import POWERS
from rules.combat import actions
from rules.errors import RuleError
from rules.harm.treatments import Damage
from rules.mechanics import Use
from tests.combat.fights import stored_state
from tests.factories import make_character

pytestmark = pytest.mark.system

WITH_USES = [each.name for each in POWERS if any(isinstance(m, Use) for m in each.mechanics)]
SHEETS = 4


@pytest.mark.parametrize("sheet", range(SHEETS))
@pytest.mark.parametrize("on_a_map", [False, True])
def test_an_offer_works_or_warns_first_and_is_undone_exactly(
    scene, judge, player, thug, sheet, on_a_map
):
    powers = dict.fromkeys(WITH_USES[sheet::SHEETS], 30)
    (me,) = scene.add(make_character(player, "Vesper", powers=powers, karma=100, strength=20))
    (friend,), (foe,) = scene.add(make_character(judge, "Petrel")), scene.add(thug)
    scene.add(make_character(judge, "Lurker", kind="npc"), hidden=True)
    if on_a_map:
        set_up_map(**scene.here)
    scene.do(actions.Advance())
    scene.do(actions.Treat((friend,), Damage(15)))
    for key in scene.table.rows:
        scene.do(actions.SetInitiative(key, 10 if key == me else 1))
    table, before = scene.table, stored_state()
    unit, foes = [table.fight.fighter(me)], [table.fight.fighter(foe)]
    panel = panel_for(player, table, unit)
    tiles = [offer for offer in (*panel.moves, *panel.more_moves) if offer.detail]
    assert len(tiles) >= len(powers)

    for offer in tiles:
        act = act_offered(unit, offer, foes)
        preview = preview_of(player, table, act)
        assert "Lurker" not in f"{offer}{preview}"
        try:
            played = perform(seat=player, encounter_id=scene.encounter.pk, action=act)
        except (Refusal, RuleError) as refusal:
            assert preview.warnings == [str(refusal)], offer.label  # noqa: PT017
        else:
            assert "Lurker" not in str(played.entry.public_events), offer.label
            undo(seat=judge, entry_id=played.entry.pk)
        assert stored_state() == before, offer.label
