"""The address at which tablets can reach this computer. Finding it contacts nothing."""

import ipaddress
import re
import time
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

# Adapters of virtual machines, containers and VPNs, which no tablet in the room is on.
VIRTUAL = re.compile(
    r"docker|veth|br-|bridge\d|virbr|vmnet|vbox|virtual|vmware|hyper-v|wsl"
    r"|tun|tap|tailscale|wg\d|vpn",
    re.IGNORECASE,
)
LOOK_AGAIN_SECONDS = 2


class Address(NamedTuple):
    ip: str
    adapter: str


def own_addresses() -> tuple[Address, ...]:
    """The likeliest first. A laptop changes networks, so the list is never kept for long."""
    return _addresses(int(time.monotonic() / LOOK_AGAIN_SECONDS), settings.LISTEN_HOST)


@lru_cache(maxsize=1)
def _addresses(_period: int, listening_on: str) -> tuple[Address, ...]:
    found = [
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and listening_on in ("0.0.0.0", "::", ip.ip)
    ]
    usable = [address for address in found if not _is_this_machine_only(address.ip)]
    return tuple(sorted(usable, key=_unlikeliness))


def _unlikeliness(address: Address) -> tuple[bool, bool, bool]:
    ip = ipaddress.ip_address(address.ip)
    # An adapter that is on no network gives itself a link-local address.
    return ip.is_link_local, bool(VIRTUAL.search(address.adapter)), not ip.is_private


def _is_this_machine_only(host: str) -> bool:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified


class JoinAddress(NamedTuple):
    base: str
    reachable: bool = True
    ip: str = ""
    choices: tuple[Address, ...] = ()


def join_address(console_origin: str, chosen_ip: str) -> JoinAddress:
    if settings.PUBLIC_URL:
        return JoinAddress(settings.PUBLIC_URL)
    origin = urlsplit(console_origin)
    if not _is_this_machine_only(origin.hostname or "localhost"):
        return JoinAddress(console_origin)
    if not (addresses := own_addresses()):
        return JoinAddress(console_origin, reachable=False)
    ip = chosen_ip if any(chosen_ip == each.ip for each in addresses) else addresses[0].ip
    port = f":{origin.port}" if origin.port else ""
    return JoinAddress(f"{origin.scheme}://{ip}{port}", ip=ip, choices=addresses)
