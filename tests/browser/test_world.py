from django.urls import reverse
from playwright.sync_api import expect

from combat.table_link import make_link
from stories.notes.services import write_note
from stories.world.services import add_entry, add_remark
from tests.combat.maps import a_picture
from tests.factories import make_character, make_seat


def page_of(route, seat):
    return reverse(route, args=[seat.campaign.pk])


def test_a_judge_writes_the_world_by_keyboard(site, judge, player, laptop, phone):
    for name in ("Bilgewater", "Billie Vane"):
        make_character(judge, name, kind="npc")
    desk, pocket = laptop(judge), phone(player)
    pocket.goto(page_of("world", player))
    desk.goto(page_of("world", judge))
    desk.get_by_label("Name of a new place").fill("Gull Rock")
    desk.keyboard.press("Enter")
    expect(desk.get_by_label("Name of a new place")).to_have_value("")
    desk.get_by_label("Name of a new lead").fill("Who is the Buyer?")
    desk.get_by_role("button", name="Add the lead and write").click()

    text, offered = desk.get_by_label("What players read"), desk.get_by_role("option")
    text.press_sequentially("Ask @bil")
    expect(offered).to_have_count(2)
    text.press("ArrowDown")
    text.press("Enter")
    expect(text).to_have_value("Ask @Billie Vane ")
    text.press_sequentially(" at @róck")
    expect(offered).to_contain_text(["Gull Rock"])
    text.press("Tab")
    text.press_sequentially(", near @Pier 9")
    desk.get_by_role("option", name="New place: Pier 9").click()
    text.press_sequentially(".\nNot @bi")
    expect(offered).to_have_count(2)
    text.press("Escape")
    expect(offered).to_have_count(0)
    expect(text).to_have_value("Ask @Billie Vane at @Gull Rock, near @Pier 9.\nNot @bi")
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator(".markdown a")).to_have_text(["Billie Vane", "Gull Rock", "Pier 9"])

    desk.get_by_role("button", name="Share with players").click()
    pocket.get_by_role("link", name="Who is the Buyer?").tap()
    expect(pocket.get_by_text("Ask Billie Vane at Gull Rock, near Pier 9.")).to_be_visible()
    expect(pocket.locator(".markdown a")).to_have_count(0)
    desk.get_by_role("link", name="Gull Rock").click()
    expect(desk.locator("#mentions")).to_contain_text("Who is the Buyer?")
    desk.get_by_role("button", name="Share with players").click()
    expect(pocket.locator(".markdown a")).to_have_text(["Gull Rock"])

    desk.goto(page_of("search", judge))
    desk.keyboard.type("BILLIE")
    expect(desk.locator("main .row b")).to_have_text(["Billie Vane", "Who is the Buyer?"])
    expect(desk.get_by_role("searchbox")).to_be_focused()


def test_a_player_links_by_thumb_while_the_page_changes(site, judge, player, phone):
    add_entry(seat=judge, name="Gull Rock", shared=True)
    lead = add_entry(seat=judge, kind="lead", name="The Buyer", shared=True)
    pocket = phone(player)
    pocket.goto(lead.get_absolute_url())
    note = pocket.get_by_label("Your note")
    note.press_sequentially("Try @g")
    add_remark(seat=judge, entry_id=lead.pk, text="Any ideas?")
    expect(pocket.get_by_text("Any ideas?")).to_be_visible()
    pocket.get_by_role("option", name="Gull Rock").tap()
    expect(note).to_be_focused()
    pocket.get_by_role("button", name="Add the note").tap()
    expect(pocket.locator(".balloon a")).to_have_text(["Gull Rock"])
    expect(note).to_have_value("")

    pocket.get_by_role("link", name="Edit the note by player").tap()
    drawer = pocket.get_by_role("dialog")
    drawer.get_by_label("Your note").fill("No, @buy")
    drawer.get_by_role("option", name="The Buyer").tap()
    drawer.get_by_role("button", name="Save").tap()
    expect(pocket.locator(".balloon a")).to_have_text(["The Buyer"])


def test_a_clue_reaches_one_phone_then_the_table(site, judge, player, laptop, phone):
    hero, other = make_character(player, "Rivet"), make_seat(campaign=judge.campaign)
    write_note(seat=judge, kind="handout", title="A ransom note")
    desk, pocket, others, screen = laptop(judge), phone(player), phone(other), laptop()
    pocket.goto(hero.get_absolute_url())
    others.goto(page_of("case-file", other))
    screen.goto(reverse("table-view", args=[make_link(seat=judge).code]))
    desk.goto(page_of("case-file", judge))
    desk.get_by_role("link", name="New clue").click()
    desk.get_by_label("Title").fill("A tide table")
    picture = {"name": "tides.png", "mimeType": "image/png", "buffer": a_picture().read()}
    desk.get_by_label("Picture").set_input_files(picture)
    desk.get_by_role("button", name="Save").click()

    desk.get_by_role("link", name="To some…").click()
    desk.get_by_label("player (Rivet)").check()
    desk.get_by_role("button", name="Give it to these only").click()
    pocket.get_by_role("link", name="A tide table").tap()
    expect(pocket.get_by_alt_text("Picture of A tide table")).to_have_js_property(
        "naturalWidth", 60
    )
    expect(others.get_by_text("A tide table")).to_have_count(0)

    desk.get_by_role("button", name="On the table").click()
    expect(screen.get_by_alt_text("Picture of A tide table")).to_have_js_property(
        "naturalWidth", 60
    )
    others.get_by_role("button", name="Put A tide table in the case file").tap()
    expect(others.locator(".arrival")).to_have_count(0)
    expect(others.locator(".evidence h2")).to_have_text(["A tide table"])
    pocket.goto(hero.get_absolute_url())
    expect(pocket.locator(".arrival")).to_have_count(0)
    desk.get_by_role("button", name="Off the table").click()
    expect(screen.get_by_text("All is quiet")).to_be_visible()
