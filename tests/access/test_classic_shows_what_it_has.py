"""No page or reply of a classic campaign has a word for what the edition lacks."""

import html
import json
import re

import pytest
from django.urls import reverse

from campaigns.models import Campaign, Membership
from campaigns.seats import seat_of_member
from characters.api.shapes import NewCharacter, build_from
from characters.bodies import build_of, plain
from characters.calls.models import Call
from characters.custom.services import keep_entry
from characters.custom.starters import FOR_AN_ENTRY
from characters.models import Character, CustomEntry, Vitals
from characters.resources.purchases import Purchase, buy
from characters.rolls.services import RollOrder, roll
from rules.build import dump_build
from rules.catalogs import CATALOGS
from rules.editions import EDITIONS, HALF_BY_CODE
from rules.stats import Stat
from rules.tries import Try
from stories.adventures.models import CueKind
from tests.access.walk import ROUTES
from tests.characters.editions import LACKING, LADEN
from tests.factories import change_sheet

MAY_NAME_IT = re.compile(rf'{re.escape(EDITIONS["classic"].summary)}|"total":"\w+"')
"""Where an edition is chosen, and in a custom effect that a stat block gives as JSON."""
EXEMPT = {
    # A backup keeps everything.
    "export-roster",
    "api-export-roster",
    "api-export-character",
}


def words_in(response):
    """What a reader meets. The API keeps its released field names, so only its values count."""
    kind = response.get("Content-Type", "")
    if "json" in kind:
        return " ".join(_texts(json.loads(response.content)))
    if "html" not in kind:
        return ""
    spoken = re.findall(r'(?:title|aria-label|placeholder|label)="([^"]*)"', response.text)
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", response.text), *spoken]))


def _texts(value):
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key != "mechanics"]
    if isinstance(value, list):
        return [text for each in value for text in _texts(each)]
    if not isinstance(value, str):
        return []
    return [f"({value})" if value in HALF_BY_CODE and value != "sec" else value]


def found_in(response):
    text = MAY_NAME_IT.sub("", " ".join(words_in(response).split()))
    return sorted({text[max(m.start() - 30, 0) : m.end() + 20] for m in LACKING.finditer(text)})[:4]


def fill(world, edition):
    campaign_id, hero_id = world.values["campaign_id"], world.values["character_id"]
    shape = NewCharacter(data=LADEN)
    shape.is_valid(raise_exception=True)
    build = build_from(dict(shape.validated_data))
    Campaign.objects.filter(pk=campaign_id).update(edition_key=edition)
    Character.objects.filter(campaign=campaign_id).update(build=dump_build(build))
    Vitals.objects.filter(campaign=campaign_id).update(negative_damage=3, mental_damage=4)
    judge = seat_of_member(Membership.objects.get(user=world.users["judge"]))
    CustomEntry.objects.create(
        campaign_id=campaign_id, catalog="quirks", item=plain(build.quirks[0])
    )
    keep_entry(seat=judge, catalog="powers", item=build.powers[2])
    hero = Character.objects.get(pk=hero_id)
    change_sheet(judge, hero, abilities=build.abilities | {Stat.FIGHTING: 40})
    return judge, hero


def addresses(world, hero):
    """Every route of a campaign, and then the drawers that take a choice."""
    of_the_site = {"code", "user_id", "token_id", "secret", "page", "calculator"}
    for route in ROUTES:
        in_campaign = set(route.arguments) - of_the_site
        if in_campaign and route.name not in EXEMPT:
            yield route.url(world.values), route.body(world.values)
    campaign = [world.values["campaign_id"]]
    for key in ("endurance", "popularity", "off", *(power.id for power in build_of(hero).powers)):
        yield reverse("roll", args=[hero.pk, key]), {}
    for key in ("power", "talent", "contact"):
        yield reverse("advance", args=[hero.pk, key]), {}
    for key in CATALOGS:
        yield reverse("editor-search", args=campaign), {"list": key, "every": "on"}
    for name in ("Growth", "Telepathy"):
        yield reverse("editor-row", args=campaign), {"list": "powers", "name": name}
    for kind in (each.key for each in (*FOR_AN_ENTRY.common, *FOR_AN_ENTRY.rest)):
        yield reverse("editor-effect", args=campaign), {"row": "powers-abcd", "kind": kind}
    for kind in CueKind.values:
        yield reverse("add-cue", args=[world.values["scene_id"], kind]), {}


@pytest.mark.parametrize("role", ["judge", "owner"])
def test_no_route_names_what_classic_lacks(world, role):
    judge, hero = fill(world, "classic")
    roll(seat=judge, character_id=hero.pk, order=RollOrder(attempt=Try(trait="off", shift=-9)))
    buy(seat=judge, character_id=hero.pk, purchase=Purchase(name="Knife"))
    Call.objects.update(stat=Stat.ALERTNESS)
    client, found, read = world.client(role), {}, 0
    for url, query in addresses(world, hero):
        response = client.get(url, query)
        assert response.status_code < 500, url
        if response.status_code == 200 and not response.streaming:
            read += 1
            found[f"{response.resolver_match.url_name} {query or ''}"] = found_in(response)
    assert not (said := "\n".join(f"{at}: {words}" for at, words in found.items() if words)), said
    assert read > 100


def test_the_same_pages_do_name_it_in_core(world):
    _, hero = fill(world, "core")
    for name in ("sheet", "edit-character", "print-sheet", "character-health", "api-character"):
        assert found_in(world.client("owner").get(reverse(name, args=[hero.pk]))), name
