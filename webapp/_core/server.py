"""Waitress, sized for a club night."""

import logging
import os
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

MAX_BODY_BYTES = 2_000_000_000
"""Room for a backup with its photos. Flask holds every other request to far less."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def make_server(app: Flask, listener: socket.socket) -> Any:
    # A short queue is normal when a whole club polls at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        app,
        sockets=[listener],
        threads=16,
        connection_limit=400 if os.name == "nt" else 900,
        channel_timeout=30,
        cleanup_interval=10,
        asyncore_use_poll=True,
        max_request_body_size=MAX_BODY_BYTES,
        ident="phase10",
    )
