"""The same evening is played twice, once with the Judge busy behind the screen.

After every step, all that the player can fetch must be the same in both, but for ids, tokens and
times.
"""

import re
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from campaigns.journal.undo import redo, undo
from campaigns.models import Membership, Role
from characters import chance
from characters.calls.services import call_for_roll
from characters.health.services import treat_character
from characters.karma.services import adjust_karma
from characters.popularity.services import Verdict, change_popularity
from characters.rolls.services import RollOrder, roll
from characters.roster.services import set_labels
from characters.services import set_visibility
from combat.access import table_for
from combat.awards.proposals import ending_for
from combat.awards.services import confirm_awards
from combat.differences.services import set_difference
from combat.encounters.combatants import Entrant, add_combatants, remove_combatant, stage_combatant
from combat.encounters.crowds import Crowd, add_crowd
from combat.encounters.services import change_encounter, create_encounter, duplicate_encounter
from combat.maps.services import mark_areas, set_picture, set_up_map
from combat.maps.tokens import lift_token, move_token, settle_slam
from combat.play.services import perform
from combat.scenes.making import MAKERS
from combat.scenes.services import add_props, change_prop, remove_prop
from combat.table_link import make_link
from rules.combat import actions
from rules.combat.order import queue
from rules.combat.props import Task
from rules.combat.state import Defense, Side
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from rules.stats import Stat
from rules.tries import Try
from stories.nights.services import end_night, publish_issue
from stories.notes.services import edit_note, write_note
from stories.schemes.plans import Plan
from stories.schemes.selectors import scheme_for
from stories.schemes.services import change_scheme, start_scheme
from stories.week.services import Settlement, pick_week
from tests.access.adventure_evening import AdventureEvening
from tests.access.story_evening import StoryEvening
from tests.access.walk import ROUTES
from tests.combat.maps import a_picture
from tests.factories import (
    CharacterFactory,
    UserFactory,
    change_sheet,
    make_build,
    make_character,
    make_seat,
)
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock
from uhweb.sharing.services import share

HERO = make_build(fighting=30, strength=20, powers={"Body Armor": 4}, talents=["Acrobatics"])
FLOOD = Plan(name="The flood", amount=2, unit="weeks", task=Task())
NOT_A_GET = [405]
PUBLIC_LEVELS = ("member", "owner")

VARYING = re.compile(
    r"[0-9a-f]{8}-?(?:[0-9a-f]{4}-?){3}[0-9a-f]{12}"
    r"|\b[0-9a-f]{8}\b"
    r'|name="(?:csrfmiddlewaretoken|action_key)" value="[^"]*"'
    r'|<time.*?</time>|"time":"[^"]*"|/(?:table|shared)/[\w-]+/'
)


def blurred(response):
    return [
        response.status_code,
        *VARYING.sub("·", response.content.decode(errors="replace")).splitlines(),
    ]


class SteadyDice(Random):
    """Dice rolled in secret must not move the ones rolled in the open."""

    def randint(self, low, high):
        return high * 3 // 5


class Evening:
    def __init__(self, web, judge_user, player_user, *, scheming):
        self.judge = make_seat(role=Role.JUDGE, user=judge_user)
        self.player = make_seat(campaign=self.judge.campaign, user=player_user)
        self.client, self.scheming, self.seen = web(self.player, htmx=True), scheming, []
        self.judges_client = web(self.judge, htmx=True)
        self.hero = CharacterFactory(seat=self.player, name="Rivet", build=HERO)
        self.thug = make_character(self.judge, "Thug", kind="npc", strength=6)
        self.clerk = make_character(self.judge, "Clerk", kind="npc")
        self.boss = make_character(self.judge, "Boss", kind="npc", unique=True, intuition=20)
        self.fight = create_encounter(seat=self.judge, name="Pier 9")
        self.code = make_link(seat=self.judge).code
        self.shared = share(seat=self.judge).get_absolute_url()
        self.story = StoryEvening(self.judge, self.player, self.hero, scheming=scheming)
        self.told = {"scheme_id": start_scheme(seat=self.judge, plan=FLOOD).pk}
        self.adventure = AdventureEvening(self.judge, scheming=scheming)
        self.here = {"seat": self.judge, "encounter_id": self.fight.pk}

    def add(self, character, **staging):
        return add_combatants(entrants=[Entrant(character=character.pk, **staging)], **self.here)

    def do(self, action, **dice):
        return perform(action=action, dice=dice, unasked=True, **self.here)

    def next(self):
        """Hidden foes take their turns first, which costs the Judge presses of their own."""
        while (due := queue(table_for(self.judge, self.fight.pk).fight)) and due[0][0].who.hidden:
            self.do(actions.Advance())
            self.compare_with_last_look()
        self.do(actions.Advance())

    def fetch_everything(self):
        values = {
            "campaign_id": self.judge.campaign.pk,
            "character_id": self.hero.pk,
            "encounter_id": self.fight.pk,
            "combatant_id": self.me,
            "foe": self.thugs[0],
            "key": "strength",
            "rogue_id": self.masked,
            **self.told,
            "table_code": self.code,
            **self.story.values(),
        }
        self.let_the_judge_look_first()
        pages = {}
        for route in ROUTES:
            if self.seen and self.seen[0].get(route.name) == NOT_A_GET:
                continue
            level = route.expectation.get("GET") or route.expectation.get("who")
            taken = {route.expectation.get("args", {}).get(a, a) for a in route.arguments}
            if route.name == "table-view" or (level in PUBLIC_LEVELS and taken <= values.keys()):
                # Not `route.call`, whose transaction would switch the shared reads off.
                pages[route.name] = self.client.get(route.url(values), route.body(values))
        campaign = self.judge.campaign.get_absolute_url()
        for search in ("journal/?q=traitor", "journal/?show=rolls", "roster/?q=traitor"):
            pages[search] = self.client.get(campaign + search)
        pages |= {name: self.client.get(url) for name, url in self.story.more_pages().items()}
        pages |= {name: self.client.get(url) for name, url in self.adventure.more_pages().items()}
        pages["shared roster"] = self.client.get(self.shared)
        pages["boss"] = self.client.get(self.boss.get_absolute_url())
        pages["boss in the API"] = self.client.get(f"/api/v1/characters/{self.boss.pk}/")
        return {name: blurred(page) for name, page in pages.items()}

    def let_the_judge_look_first(self):
        """So that every cache holds the Judge's rows when the player asks."""
        for page in (self.fight, self.hero, self.judge.campaign):
            assert self.judges_client.get(page.get_absolute_url()).status_code == 200

    def look(self):
        self.seen.append(self.fetch_everything())

    def compare_with_last_look(self):
        assert blurred(self.client.get(self.fight.get_absolute_url())) == self.seen[-1]["tracker"]

    def play(self):
        (self.me,) = self.add(self.hero)
        self.lurkers = self.plot() if self.scheming else []
        self.thugs = self.add(self.thug, count=2)
        (self.masked,) = self.add(self.boss, alias="A figure")
        set_up_map(**self.here)
        if self.scheming:
            self.set_traps()
        self.set_the_scene()
        self.next()
        self.look()
        for _ in range(4):
            self.next()
            self.look()
        if self.scheming:
            self.scheme()
            self.story.scheme(self.boss)
            self.adventure.scheme(self.fight, [self.boss, self.hero])
        self.look()
        self.adventure.play()
        self.do(actions.Act(actors=tuple(self.thugs), targets=(self.me,)), attack=80)
        attack = {"attacker": self.me, "target": self.masked, "dice": {"attack": 90}}
        for _ in range(2):  # Allowed or refused, the answers must match.
            url = f"/api/v1/encounters/{self.fight.pk}/attacks/"
            reply = self.client.post(url, attack, "application/json")
            self.seen.append({"attack": blurred(reply)})
        self.add(self.thug)
        add_crowd(crowd=Crowd(count=2, name="Hostage"), **self.here)
        set_visibility(seat=self.judge, character_id=self.boss.pk, visibility="known")
        if self.scheming:
            treat_character(seat=self.judge, character_id=self.thug.pk, treatment=Damage(3))
            adjust_karma(seat=self.judge, character_id=self.boss.pk, amount=5)
        self.look()
        self.end()
        self.look()
        self.go_to_press()
        self.look()
        return self.seen

    def end(self):
        """With the awards just as they are proposed."""
        self.do(actions.Treat((self.masked,), Impose(Kind.SURRENDERED)))
        if self.scheming:
            self.do(actions.Treat((self.lurkers[0],), Impose(Kind.SURRENDERED)))
        ending = ending_for(self.judge, table_for(self.judge, self.fight.pk), "robbery")
        awards = {"awards": [*ending.crime, *ending.deeds], "popularity": ending.popularity}
        confirm_awards(finish=actions.Finish(), **awards, **self.here)

    def prop(self, route, **data):
        return add_props(make=partial(MAKERS[route], data=data), **self.here)[0]

    def set_the_scene(self):
        self.van = self.prop("things", kind="Van", area="E3")
        self.prop("things", kind="Crate", area="B2")
        self.prop("hazards", kind="Smoke", areas="A1")
        self.bomb = self.prop("countdowns", name="The tide", turns=9, task="Pump")
        self.add(self.clerk, side=Side.BYSTANDERS, count=2)

    def set_traps(self):
        """The first runs out during the evening."""
        self.prop("countdowns", name="The traitor calls", turns=1, secret=True, task="Jam it")
        self.prop("countdowns", name="Doom", turns=50, secret=True, starts="Acid")
        self.trap = self.prop("things", kind="Crate", area="C2", hidden=True)
        self.prop("things", kind="Tank", area="B2", hidden=True, driver=self.lurkers[-1])
        self.prop("hazards", kind="Fire", hidden=True)
        self.add(self.clerk, side=Side.BYSTANDERS, count=3, hidden=True)

    def go_to_press(self):
        """A secret scheme runs out in the week between, and next week's draft is on the desk."""
        pick_week(seat=self.player, character_id=self.hero.pk, pursuit="work")
        week = [Settlement(character=self.hero.pk)]
        move_clock(seat=self.judge, move=Move(1, "weeks"), week=week)
        issue = publish_issue(seat=self.judge, issue_id=end_night(seat=self.judge).pk)
        self.told["issue_id"] = issue.pk
        if self.scheming:
            end_night(seat=self.judge)
            flood = {"seat": self.judge, "scheme_id": self.told["scheme_id"]}
            worse = replace(FLOOD, consequence="The traitor escapes.", popularity=5)
            change_scheme(version=scheme_for(**flood).version, plan=worse, **flood)

    def plot(self):
        start_scheme(seat=self.judge, plan=Plan(name="The traitor", secret=True, task=Task()))
        quick = make_character(self.judge, "Shade", kind="npc", unique=True, intuition=100)
        slow = make_character(self.judge, "Sloth", kind="npc", unique=True, intuition=2)
        hidden = [*self.add(quick, hidden=True), *self.add(slow, hidden=True)]
        return hidden + self.add(self.thug, count=3, hidden=True)

    def scheme(self):
        shade, sloth, thug, *_ = self.lurkers
        add_crowd(crowd=Crowd(count=3, name="Hostage", hidden=True, area="B2"), **self.here)
        change_prop(prop_id=self.trap, area="B2", name="Trapdoor", **self.here)
        remove_prop(prop_id=self.trap, **self.here)
        change_prop(prop_id=self.van, aboard=[self.lurkers[-2]], **self.here)
        doom = {"consequence": "The traitor wins", "damage": 9, "reveals": [shade]}
        change_prop(prop_id=self.bomb, **doom, **self.here)
        change_encounter(crime="theft", **self.here)
        brawn = {"columns": {Stat.STRENGTH: 2}, "health": 20, "gear": ["Riot Armor"]}
        set_difference(combatant_id=self.lurkers[-1], name="Big Lou", **brawn, **self.here)
        set_difference(combatant_id=self.thugs[1], health=5, gear=["Flak Jacket"], **self.here)
        change_popularity(seat=self.judge, verdict=Verdict(characters=[self.boss.pk], amount=-5))
        plans = create_encounter(seat=self.judge, name="Next week", draft=True)
        entrants = [Entrant(character=self.hero.pk), Entrant(character=self.thug.pk, count=2)]
        add_combatants(seat=self.judge, encounter_id=plans.pk, entrants=entrants)
        call_for_roll(seat=self.judge, stat=Stat.INTUITION, purpose="Spot the traitor", secret=True)
        plot = write_note(seat=self.judge, title="The traitor", kind="handout")
        edit_note(seat=self.judge, note_id=plot.pk, version=plot.version, text="It is the mayor.")
        set_labels(seat=self.judge, character_id=self.boss.pk, team="Traitors", tags=["traitor"])
        again = {"seat": self.judge, "encounter_id": duplicate_encounter(**self.here).pk}
        mark_areas(areas="A1", label="Trapdoor", **again)
        set_picture(upload=a_picture(), **again)
        # Into the hero's own area, where a gap among the tokens would show.
        move_token(combatant_id=thug, area="B2", height=2, whole_group=True, **self.here)
        undo(seat=self.judge)
        move_token(combatant_id=shade, area="B2", **self.here)
        order = RollOrder(attempt=Try(trait="intuition"), secret=True)
        roll(seat=self.judge, character_id=self.hero.pk, order=order)
        for character in (self.hero, self.boss):
            change_sheet(self.judge, character, judge_notes="A traitor.")
        self.do(actions.Act(actors=(shade,), targets=(self.me,)), attack=1)
        self.do(actions.Act(actors=(shade,), targets=(sloth,), force=True), attack=100)
        slam = actions.Act(actors=(shade,), targets=(thug,), force=True, defense=Defense.NONE)
        self.do(slam, attack=90, check=1)
        settle_slam(combatant_id=thug, accept=True, **self.here)
        lift_token(combatant_id=thug, **self.here)
        self.do(actions.Reorder(shade, earlier=False))
        wound = self.do(actions.Treat((thug,), Damage(99)))
        undo(seat=self.judge, entry_id=wound.entry.pk)
        redo(seat=self.judge, entry_id=wound.entry.pk)
        stage_combatant(combatant_id=shade, alias="A whisper", **self.here)
        remove_combatant(combatant_id=sloth, **self.here)


# Inside a transaction, nothing would be shared between readers.
@pytest.mark.django_db(transaction=True)
def test_a_player_cannot_tell_whether_anything_is_hidden(web, monkeypatch):
    monkeypatch.setattr(chance, "source", SteadyDice())
    users = UserFactory(), UserFactory()
    plain = Evening(web, *users, scheming=False).play()
    Membership.objects.all().delete()  # Or the player would be offered the first evening's hero.
    schemed = Evening(web, *users, scheming=True).play()

    assert {"tracker", "journal", "api-encounter", "revision", "table-view"} <= plain[0].keys()
    assert "map-board" in str(plain[0]["table-view"])
    assert plain[0]["api-map"][0] == 200
    assert all(name in str(plain[0]["tracker"]) for name in ("A figure", "The tide", "Crate"))
    assert "Beat A figure" in str(plain[-1]["api-earnings"])
    story = {"world-entry", "case-file", "note", "story-picture", "api-mentions", "api-remarks"}
    assert all(plain[0][name][0] == 200 for name in story)
    assert "Ask at The Lair" in str(plain[-1]["world-entry"])
    assert "A tide table" in str(plain[-1]["api search for a"])
    assert all("A figure" in str(plain[-1][page]) for page in ("issue", "rogue", "campaign"))
    assert all(words in str(plain[-1]["journal"]) for words in ("Fog.", "Wet straw"))
    assert {plain[-1][name][0] for name in ("adventure-scene", "export-adventure")} == {404}
    for step, (expected, got) in enumerate(zip(plain, schemed, strict=True)):
        for name in expected:
            assert got[name] == expected[name], f"{name} differs at step {step}"
