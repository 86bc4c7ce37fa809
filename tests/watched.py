"""Runs `phase10` and notes in a file what it does with sockets: `python watched.py LOG ARGUMENTS...`."""

import ipaddress
import runpy
import sys
from pathlib import Path

LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname")
REACHING_OUT = ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.gethostbyaddr", "urllib.Request")


def is_name(host):
    try:
        ipaddress.ip_address(host or "::")
    except ValueError:
        return True
    return False


def watch(event, arguments):
    if event == "socket.bind":
        print("listens", file=log, flush=True)
    elif event in REACHING_OUT or (event in LOOKUPS and is_name(arguments[0])):
        print(event, arguments, file=log, flush=True)
        raise PermissionError(event)


with Path(sys.argv.pop(1)).open("w") as log:
    sys.addaudithook(watch)
    runpy.run_module("webapp", run_name="__main__")
