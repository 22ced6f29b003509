"""The front page of a game night."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from campaigns.errors import Refusal, Stale
from campaigns.journal.undo import redo, undo
from campaigns.models import Entry
from characters.karma.awards import Award, give_award
from characters.services import set_visibility
from rules.combat.actions import Finish
from rules.harm.conditions import Kind
from stories.handouts.services import mark_read
from stories.nights import services
from stories.nights.phrases import Pen, plural, stock
from stories.nights.selectors import checked_issues, front_pages
from stories.notes.services import share_note, write_note
from stories.schemes.plans import Plan
from stories.schemes.services import start_scheme
from stories.world.services import add_entry
from tests.factories import make_character
from tests.stories.evenings import Brawl, villain
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


@pytest.fixture
def hero(player):
    return make_character(player, strength=50)


@pytest.fixture
def fight(judge, hero):
    """Rivet fells Bilgewater and saves three. The Buyer flees, and Shade is never seen."""
    fight = Brawl(judge, hero)
    (fight.boss,) = fight.add(villain(judge, reason=30))
    (fight.buyer,) = fight.add(villain(judge, "Madame Fathom"), alias="The Buyer")
    fight.add(villain(judge, "Shade"), hidden=True)
    fight.start()
    fight.punch(fight.boss)
    fight.rescue(3)
    fight.impose(fight.buyer, Kind.FLED)
    return fight


def publish(judge):
    return services.publish_issue(seat=judge, issue_id=services.end_night(seat=judge).pk)


def fronts(seat):
    return front_pages(seat, checked_issues(seat))


def test_it_tells_what_the_players_saw(judge, player, fight):
    fight.end("robbery")
    issue = services.end_night(seat=judge)
    assert fronts(player) == []
    assert services.end_night(seat=judge) == issue
    services.publish_issue(seat=judge, issue_id=issue.pk)
    (front,) = fronts(player)
    assert "three" in issue.headline.lower()
    assert "Bilgewater" in issue.headline
    assert all(part in front.text for part in ("Pier 9", "three people", "“The Buyer”"))
    assert not any(secret in front.text for secret in ("Fathom", "Shade", "**"))
    assert (front.picture.doer.name, front.picture.target.name) == ("Rivet", "Bilgewater")
    # Stopping a robbery 20, the arrest 10, a Remarkable foe 30 and three rescues at 20.
    # Popularity: a costumed villain 2 and a rescue 2.
    assert [tally.words for tally in front.mine] == ["+120 Karma, +4 Popularity"]


def test_awards_left_for_later_are_not_told_as_other_good_deeds(judge, fight):
    fight.do(Finish())
    fight.end("robbery")
    assert "Defeated Bilgewater" not in services.end_night(seat=judge).story


def test_a_scheme_that_ran_out_is_bigger_news_than_an_arrest(judge, fight):
    fight.end("robbery")
    start_scheme(seat=judge, plan=Plan(name="The tide", amount=1))
    move_clock(seat=judge, move=Move(1, "weeks"))
    assert "Bilgewater" not in services.end_night(seat=judge).headline


def test_it_takes_the_place_of_the_log_for_players(judge, player, fight, web):
    fight.end("robbery")
    home = judge.campaign.get_absolute_url()
    assert "What happened last" in web(player).get(home).text
    publish(judge)
    page = web(player).get(home).text
    assert "What happened last" not in page
    parts = ["Previously", "You: +120 Karma", "The week ahead", 'class="mugshots"', "Your hero"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_the_next_issue_starts_where_the_last_ended(judge, player, hero, fight):
    fight.end()
    publish(judge)
    award = Award(characters=[hero.pk], deed="role_play")
    give_award(seat=judge, award=award)
    issue = publish(judge)
    assert (issue.number, "Bilgewater" in issue.story) == (2, False)
    assert fronts(player)[0].mine[0].words == "+10 Karma"


def test_a_first_issue_tells_only_of_the_last_sitting(judge, hero, fight):
    fight.end()
    Entry.objects.update(created_at=F("created_at") - timedelta(days=7))
    later = Brawl(judge, hero, "The reef")
    later.add(villain(judge, "Gull"))
    later.start()
    later.end()
    story = services.end_night(seat=judge).story
    assert ("Gull" in story, "Bilgewater" in story) == (True, False)


def test_five_like_nights_read_differently(judge, hero):
    issues = []
    for _ in range(5):
        fight = Brawl(judge, hero)
        (foe,) = fight.add(villain(judge))
        fight.start()
        fight.impose(foe, Kind.SURRENDERED)
        fight.end()
        issues.append(publish(judge))
    assert len({issue.headline for issue in issues}) == len({issue.story for issue in issues}) == 5


def test_every_line_of_copy_can_be_written():
    words = "foe foes hero heroes alias count people thing things scheme time who"
    given = dict.fromkeys(words.split(), "x")
    for lists in (stock().headlines, stock().sentences):
        for key, lines in lists.items():
            told = {Pen(n).write(lists, key, True, **given) for n in range(len(lines))}
            assert len(told) == len(lines) >= 5
            assert not set("[]{}|") & set("".join(told))


def test_henchmen_come_in_the_plural():
    names = ["Dock thug", "Gunman", "Spy", "Wolf", "Boss", "Agent of Ruin", "Goons", "Unit 7"]
    wanted = ["Dock thugs", "Gunmen", "Spies", "Wolves", "Bosses", "Agents of Ruin", "Goons"]
    assert list(map(plural, names)) == [*wanted, "Unit 7"]


def test_schemes_make_the_news_unless_secret(judge, hero):
    start_scheme(seat=judge, plan=Plan(name="The flood", consequence="The docks go under."))
    start_scheme(seat=judge, plan=Plan(name="The coup", consequence="Hush.", secret=True))
    move_clock(seat=judge, move=Move(3, "days"))
    issue = services.end_night(seat=judge)
    assert issue.headline in stock().headlines["ran_out"]
    assert ("The docks go under." in issue.story, "coup" in issue.story) == (True, False)


def test_an_undone_unmasking_holds_it_back_until_the_judge_decides(judge, player, fight, web):
    unmasking = fight.stage(fight.buyer, alias="")
    fight.end()
    issue = publish(judge)
    assert "Madame Fathom" in issue.story
    undo(seat=judge, entry_id=unmasking.pk)
    assert web(player).get(issue.get_absolute_url()).status_code == 404
    assert "held back" in web(judge).get(judge.campaign.get_absolute_url()).text
    with pytest.raises(Refusal, match="Madame Fathom"):
        services.publish_issue(seat=judge, issue_id=issue.pk)
    redo(seat=judge, entry_id=unmasking.pk)
    assert fronts(player)
    undo(seat=judge, entry_id=unmasking.pk)
    services.redraft_issue(seat=judge, issue_id=issue.pk)
    assert "Fathom" not in fronts(player)[0].text


@pytest.mark.parametrize("staging", [{"hidden": True}, {"alias": "A diver"}])
def test_an_issue_is_held_back_when_its_foe_is_hidden_afterwards(judge, player, fight, staging):
    fight.end()
    issue = publish(judge)
    fight.stage(fight.boss, **staging)
    assert (fronts(player), fronts(judge)[0].held_back) == ([], ["Bilgewater"])
    services.publish_issue(seat=judge, issue_id=issue.pk, anyway=True)
    assert fronts(player)


def test_an_issue_is_held_back_until_a_hidden_name_is_taken_out_of_it(judge, player):
    mayor = {"seat": judge, "character_id": villain(judge, "Mayor Grubb").pk}
    set_visibility(visibility="known", **mayor)
    issue = publish(judge)
    here = {"seat": judge, "issue_id": issue.pk}
    issue = services.edit_issue(version=issue.version, headline="MAYOR GRUBB SPEAKS", **here)
    set_visibility(visibility="hidden", **mayor)
    assert fronts(player) == []
    services.edit_issue(version=issue.version, headline="No comment", **here)
    assert fronts(player)


def test_an_undone_award_only_drops_out_of_the_tally(judge, player, hero):
    give_award(seat=judge, award=Award(characters=[hero.pk], amount=7))
    award = Entry.objects.latest("sequence")
    publish(judge)
    undo(seat=judge, entry_id=award.pk)
    assert fronts(player)[0].tallies == []


def test_names_stay_text(judge, player, hero, web):
    fight = Brawl(judge, hero, "*{0}* [x](http://a.b)")
    fight.add(villain(judge, "<script>_{foe}_ & [a|b]"))
    fight.start()
    fight.end()
    page = web(player).get(publish(judge).get_absolute_url()).text
    assert "<strong>&lt;script&gt;_{foe}_ &amp; [a|b]</strong>" in page
    assert "<em>*{0}* [x](http://a.b)</em>" in page
    assert "<script>_{foe}_ & [a|b]" in fronts(player)[0].text


def test_two_judges_cannot_cross(judge, web):
    issue = services.end_night(seat=judge)
    here = {"seat": judge, "issue_id": issue.pk, "version": issue.version}
    services.edit_issue(headline="Mine", **here)
    with pytest.raises(Stale):
        services.redraft_issue(**here)
    form = {"version": issue.version, "headline": "Theirs", "paper": "News", "then": "publish"}
    page = web(judge, htmx=True).post(f"/issues/{issue.pk}/edit/", form).text
    assert ("Not saved" in page, 'value="Theirs"' in page) == (True, True)
    issue.refresh_from_db()
    assert (issue.headline, issue.published) == ("Mine", False)


def test_an_issue_is_edited_published_and_deleted_through_the_api(judge, player, api):
    home = f"/api/v1/campaigns/{judge.campaign.pk}/"
    made = api(judge).post(f"{home}issues/").json()
    url, edit = f"/api/v1/issues/{made['id']}/", {"version": made["version"], "headline": "Ça va"}
    assert api(judge).patch(url, edit, "json").json()["text"].count("ÇA VA") == 1
    assert api(judge).patch(url, edit | {"headline": "No"}, "json").status_code == 409
    for found in (0, 1):
        assert len(api(player).get(f"{home}issues/").json()["results"]) == found
        assert len(api(player).get(f"{home}search/?q=ca va").json()["results"]) == found
        api(judge).post(f"{url}publish/")
    assert not {"version", "held_back"} & api(player).get(url).json().keys()
    api(judge).delete(url)
    assert api(player).get(url).status_code == 404
    undo(seat=judge)
    assert api(player).get(url).status_code == 200


def test_a_player_gets_one_notice_at_a_time_and_the_paper_first(judge, player, fight, web):
    def page():
        return web(player).get(judge.campaign.get_absolute_url()).text

    def at_the_foot():
        return re.findall(r'class="(earned-notice|arrival|dock-last)[ "]', page())

    clue = write_note(seat=judge, kind="clue", title="A wet glove", shared=True)
    fight.end("robbery")
    assert at_the_foot() == ["earned-notice"]
    publish(judge)
    assert at_the_foot() == ["arrival"]
    mark_read(seat=player, note_id=clue.pk)
    assert "arrival" not in at_the_foot()
    assert page().count(f'href="{clue.get_absolute_url()}"') == 1
    assert page().index("Previously") < page().index(f'href="{clue.get_absolute_url()}"')


def test_an_evening_of_questions_is_news(judge, player, hero):
    clue = write_note(seat=judge, kind="clue", title="A wet glove", shared=True)
    write_note(seat=judge, kind="clue", title="Secret diary")
    write_note(seat=judge, kind="handout", title="Menu", shared=True)
    add_entry(seat=judge, kind="lead", name="Who rang?", shared=True)
    add_entry(seat=judge, kind="lead", name="Secret lead")
    give_award(seat=judge, award=Award(characters=[hero.pk], amount=10, reason="Found the boat"))
    start_scheme(seat=judge, plan=Plan(name="The spring tide"))
    issue = publish(judge)
    for words in ("A wet glove", "Who rang?", "Found the boat"):
        assert words in issue.story
    assert re.search(
        r"^\*\*The spring|[.?”] \*\*The spring|[\w:] \*\*the spring", issue.story, re.M
    )
    assert not re.search("Secret|Menu", issue.story)
    assert issue.headline in stock().headlines["inquiry"]
    assert not any(line in issue.story for line in stock().sentences["quiet"])
    share_note(seat=judge, note_id=clue.pk, shared=False)
    assert checked_issues(player) == []


def test_the_caption_is_the_papers_own_and_can_be_edited(judge, player, fight):
    fight.end()
    issue = publish(judge)
    assert issue.record.picture.doer.name in issue.record.picture.caption
    assert not re.search(r"\d", issue.record.picture.caption)
    edit = {"seat": judge, "issue_id": issue.pk, "version": issue.version}
    services.edit_issue(caption="What a punch", **edit)
    assert front_pages(player, checked_issues(player))[0].picture.caption == "What a punch"
    with pytest.raises(Stale):
        services.edit_issue(caption="Too late", **edit)
