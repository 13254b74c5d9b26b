"""The addresses at which the book can be reached, and the words that tell the DM of them."""

import io
import socket
from ipaddress import ip_address

import psutil
import segno

from widgets.server.hosting import EVERY_NETWORK, LOOPBACK, Hosting

_THIS_COMPUTER = ("localhost", LOOPBACK, "::1")
_WILDCARDS = {EVERY_NETWORK: (LOOPBACK, socket.AF_INET), "::": ("::1", socket.AF_INET6)}


def on_networks(host: str) -> list[str]:
    """Where other devices can reach a server that listens at `host`. The likeliest to be the table's comes first."""
    if host not in _WILDCARDS:
        return [] if host in _THIS_COMPUTER or host.startswith("127.") else [host]
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        ip_address(one.address)
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == _WILDCARDS[host][1]
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # Home routers and hotspots give out the first two. 172 is often a bridge for containers.
    return sorted(usable, key=lambda one: (not one.startswith("192.168."), not one.startswith("10."), one))


def own_names(hosting: Hosting) -> set[str]:
    names = {*_THIS_COMPUTER, hosting.host, *hosting.names}
    if reachable := on_networks(hosting.host):
        computer = socket.gethostname().lower()
        names |= {*reachable, computer, f"{computer.partition('.')[0]}.local"}
    return names


def _url(host: str, port: int, base_url: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{base_url}"


def local_url(hosting: Hosting, port: int) -> str:
    return _url(_WILDCARDS.get(hosting.host, [hosting.host])[0], port, hosting.base_url)


def announcement(hosting: Hosting, port: int, in_terminal: bool) -> str:
    lines = [f"The book is at {local_url(hosting, port)}"]
    if urls := [_url(host, port, hosting.base_url) for host in on_networks(hosting.host)]:
        drawn = io.StringIO()
        segno.make_qr(urls[0]).terminal(drawn, compact=True)
        # The blocks are the code's light squares, so they must be white whatever the terminal's colours.
        code = [f"\x1b[97;40m{row}\x1b[0m" if in_terminal else row for row in drawn.getvalue().splitlines()]
        lines += ["", f"Players on your network can open {urls[0]} or scan this:", *code]
        lines += [f"If they are on another of your networks: {url}" for url in urls[1:]]
    elif hosting.host in _WILDCARDS:
        lines += ["This computer is on no network, so nobody else can reach it. Join one, and start the book again."]
    return "\n".join([*lines, "Press Ctrl-C to stop it."])
