from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField
from rules.week import PURSUITS
from rules.wording import gain_in_words
from stories.week.selectors import Week
from stories.week.services import MOST_KARMA, MOST_POPULARITY, Settlement

_PARTS = ("version", "result", "karma", "popularity")


class PickForm(forms.Form):
    pursuit = forms.ChoiceField(choices=[(key, key) for key in PURSUITS], required=False)
    detail = LineField(required=False, label="Tell the Judge more (optional)")
    lead = forms.UUIDField(required=False)
    version = LineField(required=False)


def _amount(most: int, label: str) -> forms.IntegerField:
    return forms.IntegerField(min_value=-most, max_value=most, required=False, label=label)


class SettlingForm(forms.Form):
    """A row for each hero who has picked. One that is not sent waits for a later move."""

    def __init__(self, data: Any, weeks: Sequence[Week]) -> None:
        super().__init__(data, auto_id="week-%s")
        self.weeks = weeks
        for week in weeks:
            assert week.chosen
            missed = week.chosen.if_missed
            results = [("done", week.chosen.words or "Done"), ("", "Not yet")]
            if missed is not None:
                results.insert(1, ("missed", f"Missed: {gain_in_words(missed, 0)}"))
            fields = (
                LineField(required=False, widget=forms.HiddenInput),
                # Not a ChoiceField: a pick that has just changed is refused by its version.
                forms.CharField(required=False, widget=forms.RadioSelect(choices=results)),
                _amount(MOST_KARMA, "Karma instead"),
                _amount(MOST_POPULARITY, "Popularity instead"),
            )
            self.fields |= dict(zip(_names(week), fields, strict=True))

    @classmethod
    def proposing(cls, weeks: Sequence[Week], sent: Any, *, due: bool) -> "SettlingForm":
        """Keeps what was sent for a pick, unless it has changed."""
        data: dict[str, str] = {}
        for week in weeks:
            version, result, *_ = names = _names(week)
            if sent.get(version) == week.version:
                data |= {name: sent.get(name, "") for name in names}
            else:
                data |= {version: week.version, result: "done" if due else ""}
        return cls(data, weeks)

    def rows(self) -> Iterator[dict[str, Any]]:
        for week in self.weeks:
            bound = (self[name] for name in _names(week))
            yield {"week": week, **dict(zip(_PARTS, bound, strict=True))}

    def settlements(self) -> Iterator[Settlement]:
        data = cleaned(self)
        for week in self.weeks:
            version, result, karma, popularity = (data[name] for name in _names(week))
            if result in ("done", "missed"):
                yield Settlement(
                    character=week.hero.pk,
                    version=version,
                    missed=result == "missed",
                    karma=karma,
                    popularity=popularity,
                )


def _names(week: Week) -> list[str]:
    return [f"{part}-{week.hero.pk}" for part in _PARTS]
