from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.errors import Refusal
from campaigns.web.actions import InvalidForm, cleaned, done, render_panel
from characters.karma.awards import Award
from characters.karma.forms import AwardForm
from combat.access import judged_at, table_for
from combat.awards.proposals import MAX_AWARDS, Proposal, heroes_in, proposals_for
from combat.awards.services import confirm_awards
from rules.awards import KILLING


class LinesForm(forms.Form):
    lines = forms.IntegerField(min_value=0, max_value=MAX_AWARDS + 1)


class LineForm(AwardForm):
    def chosen(self) -> Award | None:
        """A line that goes to nobody is left out, and so is the spare one if it is left blank."""
        if not self.is_valid():
            refusal = InvalidForm(self)
            refusal.errors = {self.add_prefix(name): why for name, why in refusal.errors.items()}
            raise refusal
        award = self.award()
        if award.characters and award.amount is None and award.deed != KILLING.key:
            if award.deed or award.reason:
                raise Refusal("Give an amount.", field=self.add_prefix("amount"))
            return None
        return award if award.characters else None


def _first_shown(proposal: Proposal) -> dict[str, Any]:
    """Any Karma for a hidden foe tells the players that there was one, so nobody is ticked."""
    return vars(proposal) | ({"characters": []} if proposal.hidden_foe else {})


@require_http_methods(["GET", "POST"])
def awards(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    table = table_for(seat, encounter_id)
    team: list[tuple[Any, str]] = [(hero.pk, hero.name) for hero in heroes_in(table).values()]
    if request.method == "POST":
        count = cleaned(LinesForm(request.POST))["lines"]
        sent = (LineForm(request.POST, team=team, prefix=str(n)) for n in range(count))
        chosen = [award for line in sent if (award := line.chosen())]
        confirm_awards(seat=seat, encounter_id=encounter_id, awards=chosen)
        return done(request)
    spare = Proposal(characters=[key for key, _ in team])
    lines = [
        LineForm(team=team, prefix=str(number), initial=_first_shown(award))
        for number, award in enumerate([*proposals_for(seat, table), spare])
    ]
    context = {
        "seat": seat,
        "encounter": table.encounter,
        "lines": lines,
        "title": "Karma for the fight",
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "downtime/fight_awards.html", context)
