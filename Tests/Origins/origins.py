"""Origins on loopback: one that a test controls byte by byte, nginx, and Icecast."""

import hashlib
import os
import re
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from client import until
from servers import PATIENCE


@dataclass
class Page:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    has_ranges: bool = True
    has_length: bool = True
    # A request for the whole gets only this many bytes, until the test raises it.
    sent: float = float("inf")
    # The connection is closed at this offset, once.
    breaks_at: int | None = None
    requests: list = field(default_factory=list)
    connections: int = 0

    def release(self):
        self.sent = float("inf")


class Origin(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.pages = {}
        self.is_open = True
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.is_open = False
        self.shutdown()
        self.server_close()

    def put(self, page, name=None):
        name = name or str(len(self.pages))
        self.pages["/" + name] = page
        return f"{self.url}/{name}"

    def put_folder(self, folder):
        for path in folder.iterdir():
            self.put(Page(path.read_bytes()), path.name)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path) or Page(status=404)
        page.requests.append(self.headers)
        body, status, headers = page.body, page.status, dict(page.headers)
        asked = re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", ""))
        if page.has_ranges and page.has_length:
            headers["ETag"] = f'"{hashlib.sha256(body).hexdigest()}"'
            if self.headers.get("If-None-Match") == headers["ETag"] and status == 200:
                body, status = b"", 304
            elif asked and self.headers.get("If-Range", headers["ETag"]) == headers["ETag"]:
                first, last = int(asked[1]), min(int(asked[2] or len(body)), len(body) - 1)
                headers["Content-Range"] = f"bytes {first}-{last}/{len(body)}"
                body, status = body[first : last + 1], 206 if first < len(body) else 416
        if page.has_length:
            headers["Content-Length"] = len(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        page.connections += 1
        with suppress(ConnectionError):
            self.wfile.write(body) if status != 200 else self.send_slowly(page, body)
        page.connections -= 1

    def send_slowly(self, page, body):
        end, page.breaks_at = page.breaks_at or len(body), None
        offset, deadline = 0, time.monotonic() + PATIENCE
        while offset < end and self.server.is_open and time.monotonic() < deadline:
            allowed = int(min(page.sent, end))
            self.wfile.write(body[offset:allowed])
            offset = max(offset, allowed)
            if offset < end:
                self.require_client()

    def require_client(self):
        self.connection.settimeout(0.02)
        with suppress(TimeoutError):
            if not self.connection.recv(1):
                raise ConnectionError
        self.connection.settimeout(None)

    def log_message(self, *_):
        pass


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port):
    path = os.environ["PATH"] + ":/usr/sbin"
    with subprocess.Popen(command, env={"PATH": path}, stderr=subprocess.DEVNULL) as process:
        try:
            until(lambda: is_listening(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


@contextmanager
def nginx(folder, rate):
    """Serves a folder at `rate`, such as "500k", bytes a second."""
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = " ".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{ access_log off; {paths}
            server {{ listen 127.0.0.1:{port}; root {folder}; limit_rate {rate}; }} }}"""
    )
    with running(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"], port) as url:
        yield url


@contextmanager
def icecast():
    """A server to which a source sends with the password "test"."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        # Icecast refuses to run as root, so it must be able to use the folder as another user.
        Path(folder).chmod(0o777)
        owner = "<changeowner><user>nobody</user><group>nogroup</group></changeowner>"
        Path(folder, "icecast.xml").write_text(
            f"""<icecast><hostname>127.0.0.1</hostname>
            <authentication><source-password>test</source-password></authentication>
            <listen-socket><port>{port}</port><bind-address>127.0.0.1</bind-address></listen-socket>
            <paths><logdir>{folder}</logdir><webroot>{folder}</webroot></paths>
            <security>{owner if os.geteuid() == 0 else ""}</security></icecast>"""
        )
        with running(["icecast2", "-c", f"{folder}/icecast.xml"], port) as url:
            yield url
