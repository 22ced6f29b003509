"""A robbery is set up with an ally, won and awarded, as the Judge and two players see it."""

from playwright.sync_api import expect

from combat.access import table_for
from combat.models import Encounter
from combat.play.services import perform
from rules.combat.actions import Treat
from rules.harm.treatments import Damage
from tests.browser.fights import press
from tests.combat.fights import post
from tests.factories import make_character, make_seat


def test_one_form_ends_the_fight_and_each_phone_shows_what_was_earned(
    site, judge, player, api, laptop, phone, dice
):
    other = make_seat(campaign=judge.campaign)
    make_character(player, "Rivet")
    petrel = make_character(other, "Petrel")
    make_character(judge, "Boss", kind="npc", unique=True, strength=40)
    make_character(judge, "Sergeant Holt", kind="npc", unique=True, fighting=30)
    make_character(judge, "Thug", kind="npc")
    desk, one, two = laptop(judge), phone(player), phone(other)

    desk.goto(f"{judge.campaign.get_absolute_url()}encounters/new/")
    desk.get_by_label("The crime to stop").select_option("robbery")
    desk.get_by_label("Boss", exact=True).check()
    desk.get_by_label("Sergeant Holt", exact=True).check()
    desk.get_by_role("listitem").filter(has_text="Sergeant Holt").get_by_label(
        "Side"
    ).select_option("heroes")
    press(desk, "One more Bystanders")
    desk.get_by_label("Each is a").fill("Teller")
    press(desk, "One more Thug")
    press(desk, "One more Thug")
    press(desk, "Set it up")
    press(desk, "Start the fight")
    expect(desk.get_by_role("button", name="Start the fight")).to_have_count(0)
    encounter = Encounter.objects.get()
    url = encounter.get_absolute_url()
    one.goto(url)
    two.goto(petrel.get_absolute_url())

    foes = [f for f in table_for(judge, encounter.pk).fight.fighters.values() if f.side == "foes"]
    assert [foe.who.name for foe in foes] == ["Boss", "Thug 1", "Thug 2"]
    desk.goto(f"/combatants/{foes[2].id}/difference/")
    desk.get_by_label("A name of its own").fill("Big Lou")
    desk.get_by_label("Strength").select_option(label="Remarkable 30")
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk).to_have_url(site.url + url)
    client = api(judge)
    cast = {row["name"]: row["id"] for row in client.get(f"/api/v1{url}").json()["combatants"]}
    post(client, f"{url[1:]}rescues", rescuer=cast["Rivet"], targets=[cast["Teller"]])
    blow = Treat(tuple(foe.id for foe in foes), Damage(70))
    perform(seat=judge, encounter_id=encounter.pk, action=blow, unasked=True)

    desk.locator("a.primary", has_text="End the fight").first.click()
    form = desk.get_by_role("dialog")
    totals = form.locator(".ending-total")
    # Half of 20 for the crime, 10 for the arrest, 40 for Boss and 30 for Big Lou. A rescue is 20.
    expect(totals).to_have_text(["Petrel +50 Karma +2 Popularity", "Rivet +70 Karma +4 Popularity"])
    form.get_by_label("Crime", exact=True).select_option("violent")
    expect(totals.last).to_contain_text("+77 Karma")
    form.get_by_label("Award: Made an arrest").uncheck()
    expect(totals.last).to_contain_text("+70 Karma")
    form.get_by_role("group", name="Defeated Big Lou").get_by_label("Petrel").uncheck()
    expect(totals).to_contain_text(["Petrel +35 Karma", "Rivet +85 Karma"])
    form.get_by_role("button", name="End the fight").click()

    earned = one.get_by_role("region", name="What Rivet earned")
    expect(earned).to_contain_text("+85 Karma")
    expect(earned).to_contain_text("Stopped a violent crime +15 Karma")
    expect(earned).to_be_in_viewport()
    notice = two.get_by_label("For you")
    expect(notice).to_contain_text("Petrel: +35 Karma, +2 Popularity")
    expect(notice).to_contain_text("Defeated Boss: +20 Karma")
    # Whoever saw it on the fight's page is not told again.
    expect(one.get_by_label("For you")).not_to_contain_text("Rivet: +85")

    press(desk, "Undo")
    expect(earned).to_have_count(0)
    expect(notice).not_to_contain_text("Petrel: +35")
    expect(desk.locator("a.primary", has_text="End the fight").first).to_be_visible()
