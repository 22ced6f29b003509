from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.journal.writing import Draft
from characters.bodies import body_of, store_vitals
from characters.chance import scene_in
from characters.models import Character
from rules.build import Power
from rules.hyper.exhaustive import check_use, exert, is_exhausting


@contextmanager
def using_power(
    draft: Draft, character: Character, power: Power | None, *, burn_out: bool, secret: bool = False
) -> Iterator[None]:
    """Goes around a roll from the sheet, and charges for it if the power is hyperexhaustive."""
    if power is None or not is_exhausting(power):
        yield
        return
    body, scene = body_of(character), scene_in(draft.campaign)
    check_use(body, power, scene.edition, burn_out=burn_out)
    yield
    exert(scene, body, power)
    store_vitals(character.vitals, body.vitals)
    for event in scene.events:
        draft.tell(event, players=None if secret else event.for_players())
    if not body.who.veiled:
        draft.refresh_players()
