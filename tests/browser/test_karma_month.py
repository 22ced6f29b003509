from playwright.sync_api import expect

from tests.factories import make_character
from tests.karma.downtime import pass_days


def test_a_month_of_awards_stunts_advancement_and_a_loan(laptop, phone, judge, player):
    rivet = make_character(player, karma=0, powers={"Flight": 10})
    screen, hand = laptop(judge), phone(player)
    screen.goto(f"/campaigns/{judge.campaign.pk}/karma/")
    hand.goto(rivet.get_absolute_url())

    def go_to(name):
        hand.get_by_role("navigation", name="Between fights").get_by_role("link", name=name).click()

    def throw(button, die, result):
        hand.get_by_label("My own die").fill(die)
        hand.get_by_role("button", name=button, exact=True).click()
        expect(hand.locator("#roll-outcome")).to_contain_text(result)
        hand.get_by_role("button", name="Close").click()

    screen.get_by_role("link", name="Award the team").click()
    screen.get_by_label("Amount", exact=True).fill("250")
    expect(screen.locator("#award")).to_contain_text("Rivet +250")
    screen.get_by_role("button", name="Confirm").click()
    expect(hand.locator("#karma")).to_have_text("250")

    go_to("Stunts")
    hand.get_by_label("What it does").fill("Whirlwind")
    hand.get_by_role("button", name="Propose it").click()
    screen.get_by_role("button", name="Allow").click()
    hand.get_by_role("link", name="Try Whirlwind").click()
    throw("Roll", "99", "succeeds")
    expect(hand.locator("main")).to_contain_text("1 of 10, the next needs yellow")

    go_to("Advance")
    hand.get_by_role("link", name="Reason").click()
    hand.get_by_role("button", name="Pay 100 Karma").click()
    expect(hand.locator("main")).to_contain_text("Good (11)")

    go_to("Buy")
    hand.get_by_role("link", name="Buy something").click()
    hand.get_by_label("What", exact=True).fill("Skiff")
    hand.get_by_label("Price").select_option(label="Good")
    hand.get_by_label("Take a loan").check()
    expect(hand.locator("#roll")).to_contain_text("4 monthly payments")
    throw("Buy", "00", "buys Skiff with a loan")
    expect(hand.locator("#weekly-roll")).to_contain_text("in 7 days")

    pass_days(judge, 30)
    expect(hand.locator("#weekly-roll")).to_contain_text("ready")
    hand.get_by_role("link", name="Roll a payment").click()
    throw("Roll", "5", "misses a payment")
    expect(screen.locator("#waiting")).to_contain_text("Rivet missed a payment on Skiff.")

    go_to("Karma")
    expect(hand.locator(".ledger tbody b")).to_have_text(["−100", "−100", "+250"])
