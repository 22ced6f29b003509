from typing import Any

from django import forms

from campaigns.folding import NameOrder
from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.access import visible_characters
from characters.models import Character, Kind
from characters.rolls.services import RollOrder
from rules.descriptions import edge_offers
from rules.editions import CORE, Edition
from rules.feats import Need, Override
from rules.playable import played_stats
from rules.rank_tables import weight_text
from rules.ranks import LADDER, Rank
from rules.stats import PRIMARIES, SECONDARIES, Stat
from rules.table import Color
from rules.tries import Training, Trait, Try
from rules.wording import signed

_KARMA_RATES = {1: "Usual cost", 2: "Double cost", 3: "Triple cost", 0: "Not allowed"}


def intensity_field(
    *,
    weights: bool = False,
    label: str = "Against",
    blank: str = "No intensity",
    edition: Edition | None = None,
) -> forms.TypedChoiceField:
    """The edition matters only to the weights."""
    edition = edition or CORE
    ranks = [
        (
            rank.value,
            f"{rank.label} · up to {weight_text(rank, edition)}" if weights else rank.label,
        )
        for rank in LADDER[1:-1]
    ]
    return forms.TypedChoiceField(
        label=label,
        choices=[("", blank), *ranks],
        coerce=lambda position: Rank(int(position)),
        empty_value=None,
        required=False,
    )


def edge_choices(trait: Trait, edition: Edition = CORE) -> list[tuple[str, str]]:
    return edge_offers(trait.optional_edges, edition)


def stat_choices(edition: Edition, held: object = None) -> list[tuple[str, str]]:
    """Where a half that the edition lacks is `held`, it stands for its ability, and so is kept."""
    kept = {edition.rolled(stat): stat for stat in SECONDARIES if stat == held}
    stats = played_stats(edition, (*PRIMARIES, *SECONDARIES))
    return [(kept.get(stat, stat).value, edition.full_name(stat)) for stat in stats]


def buddy_field(seat: Seat, character: Character) -> forms.Field:
    teammates = visible_characters(seat).filter(kind=Kind.HERO, archived=False)
    return forms.ModelChoiceField(
        teammates.exclude(pk=character.pk).order_by(NameOrder("name"), "pk"),
        required=False,
        empty_label="No one",
        label="Helped by",
    )


def edges_field(trait: Trait, edition: Edition = CORE) -> forms.Field:
    return forms.MultipleChoiceField(
        choices=edge_choices(trait, edition), required=False, widget=forms.CheckboxSelectMultiple
    )


class RollForm(forms.Form):
    shift = ShiftField()
    training = forms.ChoiceField(required=False, label="Needs a talent?")
    need = forms.TypedChoiceField(
        label="With no intensity, needs",
        choices=[("", "Green"), (Need.YELLOW, "Yellow"), (Need.RED, "Red")],
        coerce=Need,
        empty_value=None,
        required=False,
    )
    override = forms.BooleanField(required=False)
    karma_rate = forms.TypedChoiceField(coerce=int, empty_value=None, required=False, label="Karma")
    purpose = LineField(required=False, label="What for")
    karma = forms.BooleanField(required=False, widget=forms.CheckboxInput({"data-once": ""}))
    die = DieField(label="My own die")
    secret = forms.BooleanField(required=False)
    burn_out = forms.BooleanField(required=False)

    def __init__(self, data: Any, *, seat: Seat, character: Character, trait: Trait) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.trait = trait
        edition = seat.campaign.edition
        lifting = trait.stat is not None and trait.stat.primary is Stat.STRENGTH
        self.fields["intensity"] = intensity_field(weights=lifting, edition=edition)
        self.fields["buddy"] = buddy_field(seat, character)
        self.fields["edges"] = edges_field(trait, edition)
        choices: dict[str, list[tuple[object, str]]] = {
            "training": [
                (Training.NOT_NEEDED, "No, or I have it"),
                (
                    Training.SIMILAR,
                    f"I have a similar one ({signed(edition.similar_skill_shift)} CS)",
                ),
                (Training.LACKING, f"I lack it ({signed(edition.unskilled_shift)} CS)"),
            ],
            "karma_rate": [(rate, _KARMA_RATES[rate]) for rate in edition.override_karma_rates],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]
        if not (edition.unskilled_shift or edition.similar_skill_shift):
            del self.fields["training"]

    def order(self) -> RollOrder:
        data = cleaned(self)
        rate = data["karma_rate"]
        return RollOrder(
            attempt=Try(
                trait=self.trait.key,
                shift=data["shift"],
                edges=tuple(data["edges"]),
                training=Training(data.get("training", "")),
                intensity=data["intensity"],
                need=data["need"],
                override=Override(1 if rate is None else rate) if data["override"] else None,
            ),
            buddy=data["buddy"] and data["buddy"].pk,
            purpose=data["purpose"],
            karma=data["karma"],
            die=data["die"],
            secret=data["secret"],
            burn_out=data["burn_out"],
        )


class SpendForm(forms.Form):
    roll = forms.UUIDField()
    color = forms.TypedChoiceField(choices=[(color, color) for color in Color], coerce=Color)
