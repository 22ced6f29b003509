from playwright.sync_api import expect


def test_the_api_docs_need_no_internet_and_send_a_signed_in_request(laptop, site, judge):
    page = laptop(judge)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/v1/docs/#/campaigns/campaigns_invitations_create")
    operation = page.locator("#operations-campaigns-campaigns_invitations_create")
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_placeholder("campaign_id").fill(str(judge.campaign.pk))
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("/join/")
    assert [url for url in fetched if not url.startswith((site.url, "data:", "blob:"))] == []


def test_the_api_docs_fit_a_phone_follow_its_scheme_and_lead_home(phone, judge):
    page = phone(judge, color_scheme="dark")
    page.goto("/api/v1/docs/#/campaigns/campaigns_invitations_create")
    expect(page.locator(".responses-table")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("html")).to_have_class("dark-mode")
    page.get_by_role("link", name="Universal Heroes").click()
    expect(page.get_by_role("link", name="Harbor Watch").first).to_be_visible()
