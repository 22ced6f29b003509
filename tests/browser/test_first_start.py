from django.urls import reverse
from playwright.sync_api import expect

from campaigns.invitations.services import accept_invitation, create_invitation
from tests.factories import PASSWORD, UserFactory
from uhweb.accounts.links import create_set_up_link


def fill_in_account(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)


def test_a_first_start_leads_to_a_player_on_a_second_browser(laptop, phone):
    host = laptop()
    host.goto(f"/set-up/{create_set_up_link()}/")
    fill_in_account(host, "Morgan")
    expect(host.get_by_label("sample campaign")).to_be_checked()
    host.get_by_role("button", name="Make my account").click()
    host.wait_for_url("**/campaigns/*/")
    campaign_page = host.url
    host.goto(f"{campaign_page}invite/")
    host.get_by_role("button", name="Make an invitation").click()
    code = host.get_by_label("Invitation code").input_value()

    player = phone()
    player.goto(host.url)
    player.get_by_label("Invitation code").fill(code)
    player.get_by_role("button", name="Use the code").click()
    fill_in_account(player, "MORGAN")
    player.get_by_role("button", name="Join the campaign").click()
    expect(player.get_by_text("That name is taken.")).to_be_visible()
    player.get_by_label("Your name").fill("Sam")
    player.get_by_role("button", name="Join the campaign").click()

    expect(player).to_have_url(campaign_page)
    expect(host.get_by_role("button", name="Sign-in link for Sam")).to_be_visible()


def test_a_player_follows_a_copied_link_until_it_is_revoked(laptop, phone, judge, settings):
    settings.PUBLIC_URL = "https://heroes.example.org"
    page = laptop(judge, permissions=["clipboard-read"])
    page.goto(reverse("invite", args=[judge.campaign.pk]))
    page.get_by_role("button", name="Make an invitation").click()
    expect(page.get_by_alt_text("QR code")).to_be_visible()
    page.evaluate("() => { Clipboard.prototype.writeText = undefined; }")  # As over plain HTTP.
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith("https://heroes.example.org/join/")

    player = phone()
    player.goto(link.removeprefix(settings.PUBLIC_URL))
    fill_in_account(player, "Sam")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("button", name="Make an invitation")).to_be_visible()
    player.get_by_role("button", name="Join the campaign").click()
    expect(player.get_by_text("This link no longer works.")).to_be_visible()


def test_an_open_page_catches_up_after_a_restart(laptop, site, judge):
    code = create_invitation(seat=judge).code
    page = laptop(judge)
    page.goto(reverse("invite", args=[judge.campaign.pk]))
    site.stop()
    accept_invitation(user=UserFactory(username="Latecomer"), code=code)
    site.start()
    expect(page.get_by_text("Latecomer", exact=True)).to_be_visible()
