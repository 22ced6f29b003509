"""CHARACTER, as the API reads it and writes it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from rest_framework import serializers

from campaigns.api.support import Line, Partial, Shape
from campaigns.errors import Refusal
from campaigns.seats import Seat
from characters.bodies import played_build_of
from characters.custom import shapes as items
from characters.custom.selectors import Shelf, shelves_of
from characters.custom.shapes import Text, item_reply, items_from, many
from characters.editing.sections import LISTED, MAX_FORMS, PHRASE_LENGTH, build_in, versions_of
from characters.hyper.selectors import hyper_lines
from characters.hyper.shapes import HyperShape
from characters.karma.limits import MAX_KARMA
from characters.models import Character, Kind, Visibility
from characters.roster.selectors import filing_of
from characters.selectors import card_of
from characters.sheet.figures import warnings_for
from characters.story.selectors import TEXT_LENGTH, story_for
from characters.switches import switches_of
from rules.build import Build, Form, Nature
from rules.editions import HALF_BY_CODE, Edition
from rules.playable import playable
from rules.stats import ABILITIES, SECONDARIES, Stat
from rules.web.fields import ScoreField

Abilities = type("Abilities", (Shape,), {stat.value: ScoreField() for stat in ABILITIES})


SomeAbilities = type(
    "SomeAbilities", (Shape,), {stat.value: ScoreField(required=False) for stat in ABILITIES}
)


class Secondaries(serializers.DictField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=ScoreField(signed=True, allow_null=True), **kwargs)

    def to_internal_value(self, data: Any) -> dict[Any, int | None]:
        halves = {}
        for code, score in super().to_internal_value(data).items():
            half = HALF_BY_CODE.get(code)
            if half is None:
                raise serializers.ValidationError(f"The halves are {', '.join(HALF_BY_CODE)}.")
            if (score or 0) < 0 and half.primary is not Stat.POPULARITY:
                raise serializers.ValidationError({code: ["A rank number cannot be negative."]})
            halves[half] = score
        return halves


class Surges(serializers.DictField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(child=Line(max_length=PHRASE_LENGTH, allow_blank=True), **kwargs)

    def to_internal_value(self, data: Any) -> dict[Any, str]:
        stats = {stat.value: stat for stat in Stat} | HALF_BY_CODE
        given = super().to_internal_value(data)
        if not given.keys() <= stats.keys():
            raise serializers.ValidationError("Name an ability, such as strength, or a half.")
        return {stats[name]: stimulus for name, stimulus in given.items()}


class AlternateForm(items.Named):
    name = Line()
    abilities = SomeAbilities(required=False, help_text="Those that differ from the usual form’s.")
    secondaries = Secondaries(required=False)
    powers = many(items.PowerItem)
    keeps_powers = serializers.BooleanField(required=False)

    def validate_secondaries(self, halves: dict[Stat, int | None]) -> dict[Stat, int]:
        if any(half.primary not in ABILITIES for half in halves):
            raise serializers.ValidationError("A form does not change Resources or Popularity.")
        return {half: score for half, score in halves.items() if score is not None}


class _Sheet(Shape):
    name = Line()
    unique = serializers.BooleanField(
        required=False, help_text="A unique NPC fights in person; any other, as copies."
    )
    origin = Line(allow_blank=True, required=False)
    nature = items.Member(Nature, help_text="A robot and the like are spared some harms.")
    abilities = Abilities()
    secondaries = Secondaries(required=False, help_text="By abbreviation. Null undoes a split.")
    resources = ScoreField(required=False)
    popularity = ScoreField(signed=True, required=False)
    hyperkinetic = Surges(
        required=False, help_text="Abilities that surge, with what sets each off."
    )
    powers = many(items.PowerItem)
    talents = many(items.TalentItem)
    gear = many(items.GearItem)
    quirks = many(items.QuirkItem)
    contacts = many(items.ContactItem)
    weaknesses = many(items.WeaknessItem)
    forms = many(AlternateForm, MAX_FORMS)
    civilian_name = Line(allow_blank=True, required=False)
    secret_identity = serializers.BooleanField(required=False)
    identity_shared = serializers.BooleanField(
        required=False, help_text="Other players may see a secret civilian name."
    )
    biography = Text(TEXT_LENGTH, help_text="Markdown.")
    private_notes = Text(TEXT_LENGTH, help_text="For the character’s player and the Judge.")
    judge_notes = Text(TEXT_LENGTH, help_text="Judge only.")


class NewCharacter(_Sheet):
    kind = serializers.ChoiceField(Kind.choices, default=Kind.HERO.value)
    karma = serializers.IntegerField(min_value=0, max_value=MAX_KARMA, required=False)


class CharacterEdit(_Sheet):
    """Only what changes. Abilities and halves are set one by one, and a list is replaced whole."""

    name = Line(required=False)
    abilities = SomeAbilities(required=False)
    versions = serializers.DictField(
        child=serializers.CharField(max_length=40),
        help_text="As you last read them, for at least the sections that you send.",
    )


class GaugeShape(Shape):
    current = serializers.IntegerField()
    max = serializers.IntegerField()


class ConditionShape(Shape):
    kind = serializers.CharField()
    name = serializers.CharField()
    text = serializers.CharField(source="label")
    detail = serializers.CharField(help_text="A state's source, how it ends, and the way out.")


class SwitchShape(Shape):
    id = serializers.CharField()
    power = serializers.CharField()
    state = serializers.CharField()
    on = serializers.BooleanField()


class EmblemShape(Shape):
    icon = serializers.CharField(help_text="Its id in /static/icons/sprite.svg.")
    colors = serializers.CharField(help_text="One of those that `emblems/` lists.")


class CharacterReply(Partial, NewCharacter):
    """Secrets that are not yours are left out. An NPC whom you know only by name has just
    `id`, `name`, `kind`, `visibility`, `emblem` and `portrait`.
    """

    needs = ("id", "name", "kind", "visibility", "emblem", "portrait")

    id = serializers.UUIDField()
    karma = serializers.IntegerField(min_value=0, required=False)
    emblem = EmblemShape()
    portrait = serializers.CharField(allow_null=True, help_text="The picture’s path.")
    player = serializers.CharField(allow_null=True)
    lent_by = serializers.CharField(allow_null=True)
    visibility = serializers.ChoiceField(Visibility.choices)
    archived = serializers.BooleanField()
    team = serializers.CharField()
    tags = serializers.ListField(child=serializers.CharField())
    here_tonight = serializers.BooleanField()
    offered = serializers.BooleanField()
    form = serializers.CharField(
        allow_null=True, help_text="The id of the alternate form in use, which Health follows."
    )
    health = GaugeShape()
    negative_health = GaugeShape()
    mental_health = GaugeShape()
    under_care = serializers.BooleanField(required=False)
    hyper = HyperShape(many=True, required=False)
    conditions = ConditionShape(many=True)
    switches = SwitchShape(many=True, required=False)
    abilities_now = SomeAbilities(required=False, help_text="With the powers in effect.")
    versions = serializers.DictField(child=serializers.CharField(), required=False)
    warnings = serializers.ListField(child=serializers.CharField(), required=False)


def build_from(
    data: dict[str, Any], shelves: Mapping[str, Shelf] | None = None, before: Build | None = None
) -> Build:
    """Takes the build's fields out of a checked request, and lays them over `before`."""
    shelves, before = shelves or shelves_of(None), before or Build(abilities={})
    given = {field: data.pop(field) for field in Build.__struct_fields__ if field in data}
    for key in given.keys() & LISTED:
        given[key] = items_from(key, given[key], shelves, getattr(before, key))
    if "forms" in given:
        given["forms"] = tuple(_form_from(form, shelves, before) for form in given["forms"])
    given["abilities"] = before.abilities | _by_stat(given.get("abilities", {}))
    halves, secondaries = given.pop("secondaries", {}), dict(before.secondaries)
    build = build_in(msgspec.structs.asdict(before) | given)
    for half, score in halves.items():
        # A reply lists every half. One that comes back as it was read is not being split off.
        unsplit = before.abilities and half not in secondaries and score == before.score(half)
        if score is None or unsplit or (half not in secondaries and score == build.score(half)):
            secondaries.pop(half, None)
        else:
            secondaries[half] = score
    return msgspec.structs.replace(build, secondaries=secondaries)


def check_played(build: Build, edition: Edition) -> None:
    """An edit cannot reach what the edition sets aside, so one that tries is refused."""
    played = playable(build, edition)
    for field in ("secondaries", "hyperkinetic", "quirks", "powers", "forms"):
        if getattr(played, field) != getattr(build, field):
            lacks = "has no halves, quirks or rank conditionals to change"
            raise Refusal(f"The {edition.name} edition {lacks}.", field=field)


def _by_stat(scores: Mapping[str, int]) -> dict[Stat, int]:
    return {Stat(name): score for name, score in scores.items()}


def _form_from(given: dict[str, Any], shelves: Mapping[str, Shelf], build: Build) -> Form:
    held = (form for form in build.forms if form.id == given.get("id"))
    before, fields = next(held, Form(name=given["name"])), dict(given)
    if "abilities" in fields:
        fields["abilities"] = _by_stat(fields["abilities"])
    if "powers" in fields:
        fields["powers"] = items_from("powers", fields["powers"], shelves, before.powers)
    return msgspec.structs.replace(before, **fields)


def build_reply(build: Build) -> dict[str, Any]:
    return {
        "origin": build.origin,
        "nature": build.nature.value,
        "abilities": {stat.value: build.score(stat) for stat in ABILITIES},
        "secondaries": {half.value: build.score(half) for half in SECONDARIES},
        "resources": build.resources,
        "popularity": build.popularity,
        "hyperkinetic": msgspec.to_builtins(build.hyperkinetic),
        **{key: list(map(item_reply, getattr(build, key))) for key in LISTED},
        "forms": [
            msgspec.to_builtins(msgspec.structs.asdict(form))
            | {"powers": list(map(item_reply, form.powers))}
            for form in build.forms
        ],
    }


def character_reply(seat: Seat, character: Character) -> dict[str, Any]:
    card = card_of(seat, character)
    known: dict[str, Any] = {
        "id": card.id,
        "name": card.name,
        "kind": card.kind,
        "visibility": card.visibility,
        "emblem": EmblemShape(card.emblem).data,
    }
    known["portrait"] = card.portrait_url or None
    numbers = card.numbers
    if numbers is None:
        return known
    build = played_build_of(character, seat.campaign.edition)
    for_editors = {
        "versions": versions_of(seat, character),
        "warnings": warnings_for(build, seat.campaign),
    }
    return known | {
        "player": card.player,
        "lent_by": character.lender.username if character.lender else None,
        "archived": card.archived,
        **vars(filing_of(seat, character)),
        "here_tonight": card.here_tonight,
        "offered": card.offered,
        **({} if card.unique is None else {"unique": card.unique}),
        **build_reply(build),
        **story_for(seat, character),
        "form": next((form.id for form in build.forms if form.id == character.form_id), None),
        "karma": numbers.karma,
        "health": GaugeShape(numbers.health).data,
        "negative_health": GaugeShape(numbers.negative_health).data,
        "mental_health": GaugeShape(numbers.mental_health).data,
        "under_care": numbers.body.vitals.under_care,
        "hyper": HyperShape(
            hyper_lines(numbers.body, seat.campaign.edition, seat.campaign.clock), many=True
        ).data,
        "conditions": ConditionShape(numbers.conditions, many=True).data,
        "switches": SwitchShape(switches_of(numbers.body), many=True).data,
        "abilities_now": {stat.value: numbers.profile.build.score(stat) for stat in ABILITIES},
        **(for_editors if card.editable else {}),
    }
