"""The names and addresses of this machine. Nothing here opens a connection."""

import ipaddress
import re
import socket
import subprocess
import sys
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ifaddr import Adapter

EVERY_INTERFACE = ("", "0.0.0.0", "::")

# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|vnic|u?tun|tap|wg|zt)"
    r"|virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


@cache
def local_name() -> str:
    """The name under which the machine announces itself on the home network."""
    name = socket.gethostname().split(".")[0]
    if sys.platform == "darwin":  # There the host name may be the router's idea, and Bonjour has its own.
        asked = subprocess.run(["/usr/sbin/scutil", "--get", "LocalHostName"], capture_output=True, text=True)
        name = asked.stdout.strip() or name
    return f"{name.lower()}.local"


def own_names() -> set[str]:
    host = socket.gethostname().lower()
    short = {host.split(".")[0], local_name().removesuffix(".local")}
    return {"localhost", host, *short, *(f"{name}.local" for name in short)}


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (is_address(host) and ipaddress.ip_address(host).is_loopback)


def addresses(bound_to: str, chosen: str | None = None) -> dict[str, str]:
    """Where other devices can reach a server, each with its adapter's name.

    The chosen one is first if the machine still has it, and then the likeliest home network.
    """
    if bound_to not in EVERY_INTERFACE:
        return {bound_to: ""}
    found = {
        ip.ip: adapter.nice_name
        for adapter in _adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    }

    def doubts(address: str) -> tuple[bool, ...]:
        is_virtual = bool(_VIRTUAL_ADAPTER.search(found[address]))
        # A home network gives .1 to its router, and a virtual one to this machine.
        return address != chosen, is_virtual, address.endswith(".1"), not address.startswith("192.168.")

    return {address: found[address] for address in sorted(found, key=doubts)} or {"127.0.0.1": ""}


def origin(host: str, port: int | str, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _adapters() -> list["Adapter"]:
    import ifaddr  # A browser has none.

    return list(ifaddr.get_adapters())
