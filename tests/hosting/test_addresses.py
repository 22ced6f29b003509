import re
from urllib.request import urlopen

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from ifaddr import IP, Adapter

from campaigns.invitations.services import create_invitation
from uhweb.hosting import network
from uhweb.hosting.origins import parse_origin
from uhweb.hosting.server import THIS_COMPUTER, listen

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "10.0.0.5",
    "eth1": "169.254.3.4",
    "wlan0": "192.168.1.23",
}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    return found


@pytest.fixture
def host(web, judge):
    User.objects.filter(pk=judge.user.pk).update(is_superuser=True)
    return web(judge, htmx=True)


@pytest.fixture
def offered(host, judge):
    """How each invitation link on the Judge's page begins."""
    code = create_invitation(seat=judge).code

    def offered(by="localhost:8000"):
        url = reverse("invite", args=[judge.campaign.pk])
        page = host.get(url, headers={"Host": by}, SERVER_PORT="8000")
        assert code in page.text
        return re.findall(rf'([^"]*)/join/{code}/', page.text)

    return offered


def test_the_home_network_comes_first_and_virtual_adapters_last():
    ips = [address.ip for address in network.machine_addresses()]
    assert ips == ["192.168.1.23", "10.0.0.5", "172.17.0.1"]


@pytest.mark.parametrize("by", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0:8000"])
def test_a_site_that_only_this_computer_reaches_offers_no_link(offered, by):
    assert offered(by) == []


def test_with_lan_links_use_the_likeliest_address_until_the_host_chooses(offered, host, settings):
    settings.LAN = True
    assert offered() == ["http://192.168.1.23:8000"]
    host.post(reverse("connect-phones"), {"address": "10.0.0.5"})
    assert offered() == ["http://10.0.0.5:8000"]


def test_a_chosen_address_that_is_gone_is_not_offered(offered, host, adapters, settings):
    settings.LAN = True
    host.post(reverse("connect-phones"), {"address": "192.168.1.23"})
    adapters.pop()
    assert offered() == ["http://10.0.0.5:8000"]
    adapters.clear()
    assert offered() == []


def test_an_address_that_the_judge_came_by_is_known_to_work(offered, settings):
    settings.LAN = True
    assert offered("192.0.2.7:9000") == ["http://192.0.2.7:9000"]


@pytest.mark.parametrize(
    ("url", "links"),
    [("https://heroes.example.org", ["https://heroes.example.org"]), ("http://localhost:81", [])],
)
def test_links_use_the_public_url_unless_it_is_local(offered, settings, url, links):
    settings.PUBLIC_URL = url
    assert offered() == links


def test_the_host_can_choose_only_among_the_machines_addresses(host, settings):
    settings.LAN = True
    reply = host.post(reverse("connect-phones"), {"address": "192.0.2.7"})
    assert (reply.status_code, list(reply.json()["errors"])) == (400, ["address"])


def test_only_the_host_connects_phones(web, judge):
    client, url = web(judge), reverse("connect-phones")
    assert (client.get(url).status_code, client.post(url).status_code) == (403, 403)


def test_a_server_that_cannot_open_itself_says_how_to_restart(host):
    assert "run-lan.cmd" in host.get(reverse("connect-phones")).text
    assert "--lan" in host.post(reverse("connect-phones")).text


@pytest.mark.django_db(transaction=True)
def test_the_host_lets_phones_in_without_a_restart(host, monkeypatch):
    with listen(THIS_COMPUTER, 0) as probe:
        port = probe.getsockname()[1]
    # Loopback stands in for the Wi-Fi, so that a test run opens nothing to the network.
    monkeypatch.setattr(network, "machine_addresses", lambda: [network.Address(THIS_COMPUTER, "")])
    monkeypatch.setattr(network.lan, "port", port)
    try:
        assert [host.post(reverse("connect-phones")).status_code for _ in range(2)] == [204, 204]
        with urlopen(f"http://{THIS_COMPUTER}:{port}/healthz") as reply:
            assert reply.status == 200
    finally:
        network.lan.close()


@pytest.mark.parametrize(
    ("name", "status"),
    [("localhost:8000", 200), ("192.168.7.7:8000", 200), ("[::1]", 200), ("rebound.example", 400)],
)
def test_any_ip_address_is_answered_but_no_unknown_name(client, db, name, status):
    assert client.get("/healthz", headers={"Host": name}).status_code == status


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Heroes.Example.org/", "https://heroes.example.org"),
        ("https://example.org:443", "https://example.org"),
        ("http://192.0.2.7:8080", "http://192.0.2.7:8080"),
    ],
)
def test_a_public_url_is_written_as_browsers_write_it(url, origin):
    assert parse_origin(url) == origin


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://example.org", "https://example.org/uh", "https://a:99999"]
)
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(ImproperlyConfigured):
        parse_origin(url)
