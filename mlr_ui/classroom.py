"""Serving a class on the local network: where it finds this machine."""

import os
import sys
from ipaddress import IPv4Address

import ifaddr
import segno
from streamlit.web.server.server_util import get_url

VARIABLE = "SOFTMAX_LAB_CLASSROOM"  # The addresses, best first, with spaces between.
# Adapters of containers, virtual machines and tunnels, which a student's phone cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "tap", "wg", "vpn")


def find_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. It asks only the operating system."""
    found = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def urls() -> list[str]:
    """The app's addresses for the class; none unless --classroom was given."""
    return [f"{get_url(address)}/" for address in os.environ.get(VARIABLE, "").split()]


def announce() -> None:
    """Print the address, and a QR code of it."""
    if not (known := urls()):
        return
    print(f"For the class: {known[0]}")
    if known[1:]:
        print(f"If that does not answer, try: {' '.join(known[1:])}")
    print("Anyone on this network can open it. The Share menu shows the code large.")
    segno.make_qr(known[0]).terminal(sys.stdout, border=2)
    sys.stdout.flush()
