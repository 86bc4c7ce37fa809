"""The server in a process of its own. A fork server preloads this module, so that a start is quick."""

from webapp._core.areas import areas
from webapp._core.factory import create_app
from webapp._core.server import make_server

areas()


def serve(data, listener):
    make_server(create_app(data), listener).run()
