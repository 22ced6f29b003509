import re

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.invitations.services import accept_invitation, create_invitation
from campaigns.models import Role
from characters.models import Character
from tests.factories import UserFactory, make_seat


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def begin(page, seat, way):
    page.goto(reverse("roster", args=[seat.campaign.pk]))
    page.get_by_role("link", name="New hero").click()
    tap(page, way)
    page.wait_for_url("**/drafts/**")
    return page


def roll(page, die):
    page.get_by_label("Your own die, if you rolled one").fill(str(die))
    page.get_by_role("button", name="Roll", exact=True).click()


def table(site):
    judge = make_seat(role=Role.JUDGE)
    return judge, make_seat(campaign=judge.campaign)


def test_a_player_rolls_a_hero_on_two_devices_and_the_judge_sees_the_reroll(site, phone, laptop):
    judge, player = table(site)
    page = begin(phone(player), player, "Roll step by step")
    roll(page, 101)
    expect(page.get_by_role("alert")).to_have_text("A d100 shows 1 to 100.")
    roll(page, 5)
    expect(page.locator(".roll-table [aria-current]")).to_have_text("01–30 Altered Human")
    page.get_by_label("Your own die for the reroll").fill("42")
    tap(page, "Reroll Origin")
    expect(page.locator("#rerolls")).to_have_text("1 reroll")
    page.get_by_role("link", name="Next: quirks").click()
    page.get_by_role("button", name="0", exact=True).click()
    page.get_by_role("link", name="Next: abilities").click()
    roll(page, 97)
    expect(page.locator("#rolled-fighting")).to_contain_text("Amazing")
    page.go_back()
    expect(page.get_by_role("link", name="Next: abilities")).to_be_visible()

    page = laptop(player)
    page.goto("/")
    page.get_by_role("link", name="Continue").click()
    tap(page, "Roll all")
    page.get_by_role("link", name="Next: splits").click()
    page.get_by_role("link", name="Next: powers").click()
    tap(page, "Finish the whole character for me")
    page.get_by_role("link", name="Rename").click()
    page.locator("#chosen-name summary").click()
    page.get_by_label("Name", exact=True).fill("Night <b>Owl")
    page.keyboard.press("Enter")
    expect(page.locator("#so-far h2")).to_have_text("Night <b>Owl")
    page.get_by_role("link", name="Next: review").click()
    tap(page, "Keep this hero")
    page.wait_for_url("**/characters/**")
    hero = Character.objects.get()
    assert (hero.owner, hero.build["origin"]) == (player.user, "Mutant")

    page = laptop(judge)
    page.goto(hero.get_absolute_url())
    page.get_by_label("Manage").click()
    page.get_by_role("link", name="How it was made · 1 reroll").click()
    expect(page.locator("s")).to_have_text("Altered Human")


def test_next_keeps_typed_answers_unless_one_is_refused_or_a_suggestion_was_picked(site, phone):
    _, player = table(site)
    page = begin(phone(player), player, "Roll everything")
    name, civilian = (page.get_by_label(label, exact=True) for label in ("Name", "Civilian name"))
    page.get_by_role("link", name="Rename").click()
    page.locator("#chosen-name summary").click()
    page.locator("#chosen-civilian-name summary").click()
    name.fill("")
    civilian.fill("Greta Voss")
    page.get_by_role("link", name="Next: review").click()
    expect(page.get_by_role("alert")).to_have_text("Fill this in.")
    name.fill("Gravitas")
    page.get_by_role("link", name="Next: review").click()
    expect(page.locator(".cover h1")).to_have_text("Gravitas")
    expect(page.locator(".cover")).to_contain_text("Greta Voss")

    page.get_by_role("link", name="Rename").click()
    page.locator("#chosen-civilian-name summary").click()
    civilian.fill("Half a na")
    suggested = page.locator("#choose-civilian-name button").text_content()
    tap(page, suggested)
    expect(page.locator("#chosen-civilian-name summary")).to_contain_text(suggested)
    page.get_by_role("link", name="Next: review").click()
    expect(page.locator(".cover")).to_contain_text(suggested)


def test_a_judge_repeats_a_seed_and_a_newcomer_claims_the_hero(site, phone, laptop):
    judge, player = table(site)
    page = begin(laptop(judge), judge, "Roll everything")
    name, seed = page.locator("h1").text_content(), page.locator("#seed").text_content()
    tap(page, "Roll another")
    expect(page.locator("#seed")).not_to_have_text(seed)
    page.goto(reverse("new-hero", args=[judge.campaign.pk]))
    page.get_by_text("Repeat one from its seed").click()
    page.get_by_label("Seed").fill(seed)
    tap(page, "Roll everything")
    expect(page.locator("h1")).to_have_text(name)
    tap(page, "Keep and offer to players")
    page.wait_for_url("**/characters/**")

    page = phone(player)
    page.goto(player.campaign.get_absolute_url())
    tap(page, f"Play {name}")
    page.wait_for_url("**/characters/**")
    assert Character.objects.get().owner == player.user


def test_points_run_down_as_they_are_spent_and_the_draft_moves_device(site, phone, laptop):
    _, player = table(site)
    page = begin(phone(player), player, "Build with points")
    expect(page.locator("#budget")).to_contain_text("29 left")
    page.get_by_label("Name", exact=True).fill("Ace")
    page.get_by_label("Add a power").fill("Flight")
    page.locator('[data-pick="Flight"]').first.click()
    page.locator("#powers-rows [data-rank]").fill("Amazing")
    page.locator("[name=agility]").fill("Unearthly")
    expect(page.locator("#budget")).to_contain_text("14 left")
    expect(page.locator("#draft-state")).to_have_text("Draft saved")

    other = laptop(player)
    other.goto(page.url)
    expect(other.locator("#problems")).to_have_text("Agility is above the rank cap of Monstrous.")
    tap(other, "Finish")
    expect(other.get_by_label("Finish anyway")).to_have_attribute("aria-invalid", "true")
    other.locator("[name=agility]").fill("Monstrous")
    tap(other, "Finish")
    other.wait_for_url("**/characters/**")
    build = Character.objects.get().build
    assert (build["abilities"]["agility"], build["powers"][0]["number"]) == (75, 50)


def test_a_typed_draft_warns_outlives_a_lost_connection_and_is_not_overwritten(site, phone, laptop):
    _, player = table(site)
    page = begin(phone(player), player, "Type a sheet")
    other = laptop(player)
    other.goto(page.url)
    page.route("**/save/", lambda route: route.abort())
    page.get_by_label("Name", exact=True).fill("Ace")
    page.locator("[name=strength]").fill("Amazing")
    expect(page.locator("#figures")).to_contain_text("Strength stops at Excellent")
    expect(page.locator("#draft-state")).to_have_text("Not saved")
    page.reload()
    expect(page.locator("[name=strength]")).to_have_value("Amazing")
    page.unroute("**/save/")
    expect(page.locator("#draft-state")).to_have_text("Draft saved")

    other.get_by_label("Name", exact=True).fill("Deuce")
    tap(other, "Load that one")
    expect(other.get_by_label("Name", exact=True)).to_have_value("Ace")
    tap(other, "Finish")
    other.wait_for_url("**/characters/**")
    assert Character.objects.get().build["abilities"]["strength"] == 50


def test_a_hero_made_before_joining_moves_in(site, phone):
    judge, user = make_seat(role=Role.JUDGE), UserFactory()
    page = phone(user)
    page.goto("/")
    tap(page, "Make a hero")
    tap(page, "Roll everything")
    tap(page, "Keep this hero")
    page.wait_for_url("**/characters/**")
    accept_invitation(user=user, code=create_invitation(seat=judge).code)
    page.goto(judge.campaign.get_absolute_url())
    tap(page, re.compile("Move .* here"))
    expect(page.locator("#notices")).to_contain_text("is now in Harbor Watch")
    assert Character.objects.get(archived=False).campaign == judge.campaign


def test_a_typed_die_counts_under_roll_all_and_under_finish_for_me(site, phone):
    _, player = table(site)
    page = begin(phone(player), player, "Roll step by step")
    roll(page, 42)
    page.get_by_role("link", name="Next: quirks").click()
    page.get_by_role("button", name="0", exact=True).click()
    page.get_by_role("link", name="Next: abilities").click()
    die = page.get_by_label("Your own die, if you rolled one")
    die.fill("97")
    tap(page, "Roll all")
    expect(page.locator("#rolled-fighting .die")).to_have_text("97real")
    page.get_by_role("link", name="Next: splits").click()
    page.get_by_role("link", name="Next: powers").click()
    die.fill("13")
    tap(page, "Finish the whole character for me")
    page.get_by_role("link", name="any step").click()
    expect(page.locator("#rolled-powers .die")).to_have_text("13real")


def test_halves_follow_their_ability_and_a_renamed_power_keeps_its_price(site, phone):
    _, player = table(site)
    page = begin(phone(player), player, "Build with points")
    page.get_by_label("Name", exact=True).fill("Ace")
    page.get_by_text("Split into halves").click()
    page.locator("[name=off]").fill("Good")
    page.locator("[name=def]").fill("Poor")
    page.locator(".score-row").first.get_by_label("One rank higher").click()
    expect(page.locator("[name=off]")).to_have_value("20")
    page.locator("[name=fighting]").fill("")
    page.locator("[name=fighting]").press_sequentially("30")
    page.get_by_label("Add a power").fill("Teleportation")
    page.locator('[data-pick="Teleportation"]').first.click()
    page.get_by_label("Name of the power").fill("Blink")
    # Of 29: three more ranks of Fighting, and a Good power of two slots.
    expect(page.locator("#costs")).to_contain_text("Good Blink")
    expect(page.locator("#budget")).to_contain_text("18 left")
    expect(page.locator("#draft-state")).to_have_text("Draft saved")
    page.reload()
    expect(page.locator("#budget")).to_contain_text("18 left")
    tap(page, "Finish")
    page.wait_for_url("**/characters/**")
    assert Character.objects.get().build["secondaries"] == {"off": 40, "def": 20}


def test_a_limitation_takes_a_point_off_or_earns_a_rank(site, phone):
    _, player = table(site)
    page = begin(phone(player), player, "Build with points")
    page.get_by_label("Name", exact=True).fill("Ace")
    page.get_by_label("Add a power").fill("Flight")
    page.locator('[data-pick="Flight"]').first.click()
    expect(page.locator("#budget")).to_contain_text("25 left")
    page.locator("#powers-rows summary").click()
    page.get_by_label("Add a limitation").fill("Portable")
    page.locator('[data-pick="Portable"]').first.click()
    expect(page.locator("#budget")).to_contain_text("26 left")
    page.get_by_label("Reward of Portable").select_option(label="A rank more")
    expect(page.locator("#costs")).to_contain_text("Portable makes Flight Excellent.")
    expect(page.locator("#budget")).to_contain_text("25 left")
    tap(page, "Finish")
    page.wait_for_url("**/characters/**")
    assert Character.objects.get().build["powers"][0]["number"] == 20
