"""The ending's form: the crime, lines of Karma, lines of Popularity, and whose identity acted."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django import forms

from campaigns.errors import Refusal
from campaigns.web.actions import InvalidForm, cleaned
from characters.karma.awards import Award
from characters.karma.forms import AwardForm
from characters.popularity.forms import REPUTE_CHOICES, ReputeForm
from characters.popularity.services import Verdict
from combat.awards.proposals import MAX_AWARDS, Ending
from combat.encounters.forms import CrimeField
from rules.awards import KILLING
from rules.build import Identity

Team = list[tuple[Any, str]]
_Line = TypeVar("_Line", bound=forms.Form)
_CRIME_LINES = ("stop", "arrest")


def _checked(line: _Line) -> _Line:
    if not line.is_valid():
        refusal = InvalidForm(line)
        refusal.errors = {line.add_prefix(name): why for name, why in refusal.errors.items()}
        raise refusal
    return line


def _heroes_field(team: Team) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=team, required=False, widget=widget)


class LineForm(AwardForm):
    def chosen(self) -> Award | None:
        """A line that goes to nobody is left out, and so is the spare one if it is left blank."""
        award = _checked(self).award()
        if award.characters and award.amount is None and award.deed != KILLING.key:
            if award.deed or award.reason:
                raise Refusal("Give an amount.", field=self.add_prefix("amount"))
            return None
        return award if award.characters else None


class VerdictForm(ReputeForm):
    def __init__(self, data: Any = None, *, team: Team, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["characters"] = _heroes_field(team)
        self.fields["deed"].widget.choices = [("", "Anything else"), *REPUTE_CHOICES]

    def chosen(self, civilians: list[str]) -> Iterator[Verdict]:
        data = dict(_checked(self).cleaned_data)
        team = data.pop("characters")
        if team and data["amount"] is None and not data["deed"]:
            if data["reason"]:
                raise Refusal("Give an amount.", field=self.add_prefix("amount"))
            return
        for identity, unmasked in ((Identity.HERO, False), (Identity.CIVILIAN, True)):
            if some := [key for key in team if (key in civilians) is unmasked]:
                yield Verdict(characters=some, identity=identity, **data)


class LinesForm(forms.Form):
    lines = forms.IntegerField(min_value=0, max_value=MAX_AWARDS + 1)


class EndingForm(LinesForm):
    """It counts the lines, each of which has a form of its own."""

    verdicts = forms.IntegerField(min_value=0, max_value=MAX_AWARDS + 1, required=False)
    crime = CrimeField()

    def __init__(self, data: Any = None, *, team: Team, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.team = team
        self.fields["civilians"] = _heroes_field(self.team)

    def awards(self) -> list[Award]:
        prefixes = (*_CRIME_LINES, *map(str, range(cleaned(self)["lines"])))
        sent = (LineForm(self.data, team=self.team, prefix=prefix) for prefix in prefixes)
        return [award for line in sent if (award := line.chosen())]

    def popularity(self) -> list[Verdict]:
        data = cleaned(self)
        numbers = range(data["verdicts"] or 0)
        sent = (VerdictForm(self.data, team=self.team, prefix=f"city{n}") for n in numbers)
        return [verdict for line in sent for verdict in line.chosen(data["civilians"])]


def lines_of(ending: Ending, team: Team) -> dict[str, Any]:
    """The forms that an ending opens with. Each list but the crime's ends on a spare line."""
    everyone = [key for key, _ in team]

    def drawn(form: Any, prefix: object, line: Award | Verdict) -> forms.Form:
        made: forms.Form = form(team=team, prefix=str(prefix), initial=dict(vars(line)))
        return made

    deeds = [*ending.deeds, Award(characters=everyone)]
    verdicts = [*ending.popularity, Verdict(characters=everyone)]
    return {
        "crime_lines": [
            drawn(LineForm, *each) for each in zip(_CRIME_LINES, ending.crime, strict=False)
        ],
        "lines": [drawn(LineForm, *each) for each in enumerate(deeds)],
        "verdicts": [drawn(VerdictForm, f"city{n}", line) for n, line in enumerate(verdicts)],
    }
