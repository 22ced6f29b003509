from django.contrib.auth.models import User

from campaigns.errors import Refusal
from uhweb.hosting import network
from uhweb.hosting.models import Site
from uhweb.hosting.selectors import require_host, the_site


def set_open_sign_up(*, user: User, is_open: bool) -> None:
    require_host(user)
    Site.objects.update_or_create(pk=1, defaults={"open_sign_up": is_open})


def connect_phones(*, user: User, address: str = "") -> None:
    """Answers on the address and puts it in links. The default is the last chosen, or likeliest."""
    require_host(user)
    ips = [each.ip for each in network.machine_addresses()]
    if not ips:
        raise Refusal("This computer is on no network. Join the Wi-Fi and try again.")
    if address and address not in ips:
        raise Refusal("This computer does not have that address now.", field="address")
    chosen = next(ip for ip in (address, the_site().lan_address, *ips) if ip in ips)
    network.lan.open(chosen)
    Site.objects.update_or_create(pk=1, defaults={"lan_address": chosen})
