"""What a wheel could leave out. `.ci/check-install` runs this on real installations."""

import re
from html import unescape
from pathlib import PurePosixPath
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen

from tests.factories import PASSWORD
from tests.hosting import commands


def test_it_serves_pages_styles_fonts_data_and_fight_odds(tmp_path):
    environment = commands.environment_for(tmp_path)
    token = commands.token_of_new_user(environment, "Sam")
    with commands.serving(environment) as (_, banner):
        url = commands.local_url(banner)
        api, session = commands.api_of(url, token), commands.sign_in(url, "Sam", PASSWORD)
        urlopen(Request(f"{url}/campaigns/sample/", b"", commands.form_headers(session))).close()
        campaign = api("campaigns/")["results"][0]["id"]
        hero = api(f"campaigns/{campaign}/characters/")["results"][0]["id"]
        fight = api(f"campaigns/{campaign}/encounters/")["results"][0]["id"]

        pages = [f"characters/{hero}/", f"encounters/{fight}/", f"campaigns/{campaign}/stock/"]
        fetched = fetch_with_files([f"{url}/{page}" for page in [*pages, "api/v1/docs/"]], session)
        assert {".css", ".js", ".svg", ".woff2"} <= {suffix_of(each) for each in fetched}

        odds = api(f"encounters/{fight}/odds/", {"fights": 5})
        assert (odds["status"], odds["fights"]) == ("done", 5)


def fetch_with_files(addresses, session):
    """Fetches pages, the static files that they name, and those that the styles name."""
    for address in addresses:
        with urlopen(Request(address, headers={"Cookie": session})) as reply:
            assert reply.url == address
            text = reply.read().decode(errors="replace")
        pattern = {"": r'"(/static/[^"]+)"', ".css": r'url\("?(?!"?data:)([^")]+)'}
        named = re.findall(pattern.get(suffix_of(address), "(?!)"), text)
        addresses += {urljoin(address, unescape(each)) for each in named} - set(addresses)
    return addresses


def suffix_of(address):
    return PurePosixPath(urlsplit(address).path).suffix
