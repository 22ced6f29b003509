"""The story so far in a long campaign, and in its file."""

from uuid import uuid4

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, Entry
from combat.encounters.services import create_encounter
from rules.combat.props import Task
from stories.nights.selectors import checked_issues, front_pages
from stories.nights.services import end_night, publish_issue
from stories.rogues.selectors import gallery
from stories.rogues.services import set_fate
from stories.schemes.plans import Plan
from stories.schemes.services import start_scheme
from stories.week.selectors import picked_weeks
from stories.week.services import pick_week
from tests.factories import UserFactory, make_character
from tests.stories.evenings import Brawl, villain
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


def play_a_night(judge, player, number):
    hero = make_character(player, f"Hero {number}", strength=50)
    fight = Brawl(judge, hero)
    (foe,) = fight.add(villain(judge, f"Villain {number}", reason=30))
    fight.add(villain(judge), alias=f"Mask {number}")
    fight.start()
    fight.punch(foe)
    fight.end()
    start_scheme(seat=judge, plan=Plan(name=f"Plot {number}", task=Task()))
    pick_week(seat=player, character_id=hero.pk, pursuit="work")
    return foe, publish_issue(seat=judge, issue_id=end_night(seat=judge).pk)


def pad_the_journal(campaign, count):
    last = campaign.entries.filter(topic__isnull=False, audience=2).latest("sequence")
    start = campaign.entries.latest("sequence").sequence + 1
    same = {name: getattr(last, name) for name in ("events", "public_events", "audience", "topic")}
    Entry.objects.bulk_create(
        Entry(campaign=campaign, sequence=start + n, group=uuid4(), **same) for n in range(count)
    )
    Campaign.objects.filter(pk=campaign.pk).update(revision=start + count)


def test_queries_stay_flat_at_2000_entries(judge, player, web):
    foe, issue = play_a_night(judge, player, 0)
    home = judge.campaign.get_absolute_url()
    lists = [f"{home}{page}" for page in ("rogues/", "issues/", "search/?q=villain")]
    paths = [home, *lists, f"/rogues/{foe}/", issue.get_absolute_url()]
    paths += [f"/api/v1{path}" for path in (*lists, f"{home}schemes/", f"{home}week/")]
    clients = {"Judge": web(judge), "player": web(player)}

    def counts():
        found = {}
        for role, client in clients.items():
            for path in [*paths, *([f"{home}clock/?unit=weeks"] if role == "Judge" else [])]:
                with CaptureQueriesContext(connection) as captured:
                    assert client.get(path).status_code == 200
                found[role, path] = len(captured)
        return found

    few = counts()
    for number in (1, 2, 3):
        play_a_night(judge, player, number)
    pad_the_journal(judge.campaign, 2000)
    assert {page: count for page, count in counts().items() if count > few[page]} == {}


def test_it_all_travels_in_the_campaign_file(judge, player):
    _, issue = play_a_night(judge, player, 0)
    set_fate(seat=judge, rogue_id=gallery(judge)[0].id, fate="reformed")
    ambush = create_encounter(seat=judge, name="The ambush", draft=True)
    start_scheme(seat=judge, plan=Plan(name="The coup", secret=True, reveals=(ambush.pk,)))
    (page,) = front_pages(judge, checked_issues(judge))

    seat = import_campaign(user=UserFactory(), data=export_campaign(judge))
    assert [(r.name, r.fate) for r in gallery(seat)] == [
        ("Villain 0", "reformed"),
        ("Mask 0", "at_large"),
    ]
    (copy,) = front_pages(seat, checked_issues(seat))
    assert (copy.text, copy.doer, copy.held_back) == (page.text, page.doer, [])
    assert copy.issue.pk != issue.pk
    assert picked_weeks(seat)[0].chosen.pursuit.key == "work"
    move_clock(seat=seat, move=Move(3, "days"))
    assert not seat.campaign.encounters.get(name="The ambush").draft
    assert "Villain" not in end_night(seat=seat).story
