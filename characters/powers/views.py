from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.seats import Seat
from campaigns.web.previews import sent
from characters.access import controlled_at
from characters.hyper.selectors import price_of
from characters.models import Character
from characters.powers.forms import UseForm
from characters.powers.services import check_between_fights, use_power
from characters.powers.staging import find_peaceful, stage
from characters.rolls.odds import odds_of
from characters.rolls.panels import rolling_panel
from rules.combat.restraints import karma_price
from rules.combat.using import power_feat, stunt_feat
from rules.descriptions import describe
from rules.harm.prices import charges_left
from rules.hyper.state import power_in


@require_http_methods(["GET", "POST"])
def use(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    move = find_peaceful(character, key)
    form = UseForm(sent(request, {}) or None, seat=seat, character=character, move=move)
    return rolling_panel(
        request,
        seat,
        character,
        template="characters/use_panel.html",
        title=move.name,
        form=form,
        preview=lambda: _preview(seat, character, form),
        act=lambda: use_power(
            seat=seat, character_id=character_id, order=form.order(), dice=form.dice()
        ),
    )


def _preview(seat: Seat, character: Character, form: UseForm) -> dict[str, Any]:
    check_between_fights(character)
    order, edition = form.order(), seat.campaign.edition
    blow = stage(seat, character, replace(order, burn_out=True)).blow
    user, move = blow.actor, blow.move
    assert move.use is not None
    feat = stunt_feat(blow.fight, blow.act, user, move) if move.learning else power_feat(blow)
    rule, power = move.use.rule, power_in(user.profile.build, move.item)
    # What the roll needs would tell a player how strong a foe's mind is.
    veiled = blow.target.who.veiled and not seat.is_judge and rule.roll and rule.roll.against
    return {
        "sentence": describe(rule, number=power.number if power else None, edition=edition),
        "odds": odds_of(feat, move.name) if feat and (move.learning or not veiled) else None,
        "fee": karma_price(user, move),
        "charges": charges_left(user, move.item),
        "price": price_of(user, power, edition, order.burn_out),
    }
