"""Judging host names and addresses. Settings import this."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.core.exceptions import ImproperlyConfigured

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?", re.ASCII)
_DEFAULT_PORTS = {"http": "80", "https": "443"}


def parse_origin(url: str) -> str:
    """The URL as a browser writes it in its Origin header."""
    match = _ORIGIN.fullmatch(url.strip().lower())
    if match is None or int(match[3] or 0) > 65535:
        raise ImproperlyConfigured(
            f"The public URL must look like https://heroes.example.org, with no path: {url!r}"
        )
    scheme, host, port = match.groups()
    suffix = "" if port in (None, _DEFAULT_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{host}{suffix}"


def as_ip_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_local(host: str) -> bool:
    """Whether the name means "this device" on whichever device it is typed."""
    if address := as_ip_address(host):
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] == "localhost"
