"""This computer's addresses, and which of them the site answers on."""

import re
import threading
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.conf import settings

from campaigns.errors import Refusal
from uhweb.hosting.server import BackgroundServer

_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|tap|tun|utun|veth|virbr|vmnet|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)
_HOME_NETWORKS = IPv4Network("192.168.0.0/16")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        """It looks like a VPN's or a virtual machine's, which phones in the room cannot reach."""
        return bool(_VIRTUAL.search(self.adapter))


def machine_addresses() -> list[Address]:
    """The likeliest to reach a phone comes first."""
    addresses = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_routable(IPv4Address(ip.ip))
    ]
    return sorted(addresses, key=_unlikeliness)


def _is_routable(ip: IPv4Address) -> bool:
    return not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip = IPv4Address(address.ip)
    return (address.is_virtual, not ip.is_private, ip not in _HOME_NETWORKS)


class LanAccess:
    """Lets the host of a site started without --lan open it to a network with no restart."""

    def __init__(self) -> None:
        self.port: int | None = None
        """Set by a server that is one process. Several workers could not share what is opened."""
        self._servers: dict[str, BackgroundServer] = {}
        self._lock = threading.Lock()

    @property
    def can_open(self) -> bool:
        return settings.LAN or self.port is not None

    def is_open(self, ip: str) -> bool:
        return settings.LAN or ip in self._servers

    def open(self, ip: str) -> None:
        with self._lock:
            if self.is_open(ip):
                return
            if self.port is None:
                raise Refusal("Start uhweb again with --lan to let phones connect.")
            try:
                self._servers[ip] = BackgroundServer(ip, self.port)
            except OSError as error:
                raise Refusal(f"Could not listen on {ip}: {error.strerror}.") from error

    def close(self) -> None:
        with self._lock:
            while self._servers:
                self._servers.popitem()[1].stop()


lan = LanAccess()
