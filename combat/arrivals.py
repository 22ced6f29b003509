"""Storing what powers do to a fight's cast and map: copies, summons and teleports."""

from uuid import UUID

from campaigns.journal.writing import Draft
from characters.bodies import plain
from characters.models import Vitals
from combat.maps.board import Board
from combat.maps.models import Token
from combat.models import Combatant, Encounter
from combat.naming import give_number
from combat.summons import sheet_for
from rules.combat.state import Fight


def store_arrivals(
    draft: Draft, encounter: Encounter, rows: dict[str, Combatant], fight: Fight
) -> None:
    """Adds a row for each, under the id that the engine gave it."""
    for arrival in fight.arrivals:
        maker, fighter = rows[arrival.maker], fight.fighters.get(arrival.fighter)
        if fighter is None:
            continue
        character = maker.character
        if arrival.recruit:
            character = sheet_for(draft, arrival.recruit, shown=not fighter.who.veiled)
        row = Combatant(
            id=UUID(fighter.id),
            encounter=encounter,
            character=character,
            vitals=draft.create(Vitals(campaign=draft.campaign)),
            position=Combatant.objects.filter(encounter=encounter).count(),
            side=fighter.side,
            hidden=maker.hidden,
            alias="" if arrival.recruit else maker.alias,
            difference={} if arrival.recruit else _unnamed(maker),
        )
        fighter.position = row.position
        give_number(encounter, row)
        draft.uses(row.character.vitals)
        rows[fighter.id] = draft.create(row)
    fight.arrivals = ()


def _unnamed(maker: Combatant) -> dict[str, object]:
    return {key: value for key, value in maker.difference.items() if key != "name"}


def store_spots(draft: Draft, board: Board, rows: dict[str, Combatant], fight: Fight) -> None:
    for key, spot in fight.spots.items():
        if key in fight.fighters and spot != board.spot(key):
            place = plain(spot)
            token = board.tokens.get(key) or draft.create(Token(combatant=rows[key], spot=place))
            token.present, token.spot, token.slam, token.set_out = True, place, None, None
            board.tokens[key] = token
