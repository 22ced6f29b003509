from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest

from campaigns.errors import Forbidden
from uhweb.hosting import network
from uhweb.hosting.models import Site
from uhweb.hosting.origins import as_ip_address, is_local


def the_site() -> Site:
    return Site.objects.first() or Site(pk=1)


def host_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def require_host(user: User) -> None:
    if not user.is_superuser:
        raise Forbidden("Only the site’s host can do that.")


def lan_address() -> str | None:
    """Of the addresses that the site answers on, the host's choice or else the likeliest."""
    ips = [each.ip for each in network.machine_addresses() if network.lan.is_open(each.ip)]
    chosen = the_site().lan_address
    return chosen if chosen in ips else next(iter(ips), None)


def shared_origin(request: HttpRequest) -> str | None:
    """How a link for another device begins, if there is any way to reach the site from one."""
    if settings.PUBLIC_URL and not is_local(str(urlsplit(settings.PUBLIC_URL).hostname)):
        return str(settings.PUBLIC_URL)
    own = f"{request.scheme}://{request.get_host()}"
    host = str(urlsplit(own).hostname)
    # An address that this browser came by is known to work, unless the host has named another.
    came_from_afar = as_ip_address(host) and not is_local(host)
    ip = lan_address()
    if ip and (ip == the_site().lan_address or not came_from_afar):
        return f"http://{ip}:{request.get_port()}"
    return own if came_from_afar else None
