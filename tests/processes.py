"""`phase10` in a process of its own, and a device that talks to it over loopback."""

import http.client
import io
import json
import re
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

PHASE10 = (sys.executable, "-m", "webapp")


class Served:
    def __init__(self, process):
        self.process = process
        links = (re.search(r":(\d+)(/join/(\S+)\?host=\d+)", line) for line in process.stdout)
        link = next(filter(None, links), None)
        assert link, process.stderr.read()
        self.port, self._cookies = int(link[1]), f"phase10-key={link[3]}; phase10-device=of-the-tests"
        self._ask("GET", link[2])
        self.complaints = None
        """The lines on stderr, once the server has stopped."""

    def page(self, path):
        status, body = self._ask("GET", path)
        assert status == 200
        return body.decode(errors="replace")

    def send(self, path, **fields):
        """The status and the JSON of the answer. Bytes are sent as a file."""
        if game := re.match(r"/_(/games/\d+)/", path):
            fields["claims"] = re.search('data-claims="(.*?)"', self.page(f"{game[1]}/board"))[1]
        files = {name: value for name, value in fields.items() if isinstance(value, bytes)}
        fields |= {name: FileStorage(io.BytesIO(value), name) for name, value in files.items()}
        boundary, form = encode_multipart(fields)
        headers = {
            "Content-Type": f'multipart/form-data; boundary="{boundary}"',
            "Accept": "application/json",
        }
        status, body = self._ask("POST", path, form, **headers)
        return status, json.loads(body)

    def _ask(self, method, path, body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as link:
            link.request(method, path, body, {"Cookie": self._cookies, **headers})
            answer = link.getresponse()
            return answer.status, answer.read()


def free_port():
    """For a server that starts again: Cheroot cannot take back a port that the system chose for it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def serve_command(data, program=PHASE10):
    return [*program, "serve", "--host", "127.0.0.1", "--port", "0", "--data", data, "--no-browser"]


@contextmanager
def serving(command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            served = Served(process)
            yield served
        finally:
            process.terminate()
        served.complaints = process.communicate()[1].splitlines()
