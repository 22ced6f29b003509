from campaigns.errors import Refusal
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.models import Character, Kind
from characters.services import create_character
from characters.stock.catalog import stock_npc
from characters.stock.selectors import stock_on_roster


def add_stock_npc(*, seat: Seat, key: str) -> Character:
    """The campaign gets a sheet of its own, hidden from the players like any new NPC."""
    seat.require_judge()
    npc = stock_npc(key)
    if npc is None:
        raise Refusal("There is no such stock NPC.", field="key")
    with writing(seat):
        if npc.name in stock_on_roster(seat):
            message = f"{npc.name} is already on the roster. Rename that one to add another."
            raise Refusal(message, field="key")
        return create_character(
            seat=seat,
            name=npc.name,
            build=npc.build,
            kind=Kind.NPC,
            unique=npc.unique,
            story={"biography": npc.summary, "judge_notes": npc.tactics},
        )
