from itertools import groupby
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField
from characters.bodies import profile_of
from combat.access import fighter_at
from combat.differences.services import (
    MAX_COLUMNS,
    MAX_HEALTH,
    USEFUL_GEAR,
    require_copy,
    set_difference,
)
from combat.profiles import difference_of
from rules.build import Build
from rules.differences import Difference
from rules.ranks import rank_of, shifted_score
from rules.stats import ABILITIES, PHYSICAL, Stat

_ARMOR = "Armor"


def _gear_field(label: str, *, armor: bool) -> forms.ChoiceField:
    entries = (entry for entry in USEFUL_GEAR.values() if (entry.category == _ARMOR) is armor)
    groups = groupby(entries, lambda entry: entry.category)
    choices = [(name, [(entry.name, entry.name) for entry in some]) for name, some in groups]
    return forms.ChoiceField(choices=[("", "Nothing more"), *choices], required=False, label=label)


def _ranks_around(score: int, chosen: int) -> list[tuple[int, str]]:
    """Best first. Past either end of the ladder, only a shift that is already set is listed."""
    rank = rank_of(score)
    return [
        (columns, f"{rank.shifted(columns).label} {shifted_score(score, columns)}")
        for columns in range(MAX_COLUMNS, -MAX_COLUMNS - 1, -1)
        if rank.shifted(columns) - rank == columns or columns == chosen
    ]


class DifferenceForm(forms.Form):
    name = LineField(required=False, label="A name of its own, which players see")
    health = forms.IntegerField(
        min_value=0, max_value=MAX_HEALTH, required=False, label="Extra Health"
    )
    weapon = _gear_field("Give a weapon or tool", armor=False)
    armor = _gear_field("Give armor", armor=True)
    gear = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    tougher = forms.BooleanField(required=False)

    def __init__(self, data: Any, usual: Build, now: Difference) -> None:
        held = [item.name for item in now.gear]
        initial = {"name": now.name, "health": now.health or None, "gear": held}
        super().__init__(data, initial=initial, auto_id="difference-%s")
        self.fields["gear"].choices = [(name, name) for name in held]  # type: ignore[attr-defined]
        for stat in ABILITIES:
            chosen = now.columns.get(stat, 0)
            self.fields[stat] = forms.IntegerField(
                min_value=-MAX_COLUMNS,
                max_value=MAX_COLUMNS,
                required=False,
                initial=chosen,
                widget=forms.Select(choices=_ranks_around(usual.score(stat), chosen)),
            )

    def abilities(self) -> list[forms.BoundField]:
        return [self[stat] for stat in ABILITIES]

    def wanted(self) -> dict[str, Any]:
        data = cleaned(self)
        columns: dict[Stat, int] = {stat: data[stat] or 0 for stat in ABILITIES}
        if data["tougher"]:
            columns |= {stat: min(columns[stat] + 1, MAX_COLUMNS) for stat in PHYSICAL}
        gear = [*data["gear"], *filter(None, (data["weapon"], data["armor"]))]
        return {
            "name": data["name"],
            "columns": columns,
            "health": data["health"] or 0,
            "gear": gear,
        }


@require_http_methods(["GET", "POST"])
def difference(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = fighter_at(request, combatant_id)
    seat.require_judge()
    row = table.rows[fighter.id]
    require_copy(row)
    usual, now = profile_of(row.character, seat.campaign.edition), difference_of(row)
    if request.method == "POST":
        form = DifferenceForm(request.POST, usual.build, now)
        wanted = {} if "reset" in request.POST else form.wanted()
        set_difference(seat=seat, encounter_id=row.encounter_id, combatant_id=row.pk, **wanted)
        return done(request)
    context = {
        "seat": seat,
        "combatant": row,
        "usual_health": usual.health,
        "form": DifferenceForm(None, usual.build, now),
        "title": f"Make {fighter.who.name} differ",
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/difference.html", context)
