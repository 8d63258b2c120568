"""The two origins of a test: the service, and a site that embeds it."""

import json
import os
import re
import subprocess
import threading
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

PATIENCE = 30  # Seconds. Only a failing test waits this long.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass
class Service:
    url: str
    key: str | None

    def request(self, path: str, body: bytes | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        request = urllib.request.Request(self.url + path, body, headers)
        with DIRECT.open(request, timeout=PATIENCE) as reply:
            return reply.read()

    def store(self, audio: bytes) -> dict[str, Any]:
        return json.loads(self.request("/v1/audio", audio))


@contextmanager
def run_service(
    folder: Path, key: str | None = None, settings: dict[str, str] | None = None
) -> Iterator[Service]:
    binary = os.environ.get("WAVECREST")
    assert binary, "Set WAVECREST to the path of the wavecrest program."
    usual = {"PATH": os.environ["PATH"], "WAVECREST_ALLOWED_NETWORKS": "127.0.0.0/8"}
    settings = usual | (settings or {})
    if key:
        settings["WAVECREST_API_KEYS"] = key
    log = folder / "log"
    command = [binary, "serve", "--port", "0", "--store-dir", folder / "store"]
    with log.open("w") as sink, subprocess.Popen(command, env=settings, stderr=sink) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(r"http://127\.0\.0\.1:\d+(?=\D)", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield Service(found[0], key)
        finally:
            process.terminate()


@dataclass
class File:
    body: bytes
    headers: dict[str, str]
    status: int = 200
    # While this is clear, the second half of the body is held back.
    gate: threading.Event | None = None
    requested: threading.Event = field(default_factory=threading.Event)


class Site(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), SiteHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {"/favicon.ico": File(b"", {}, 204)}

    def put(self, file: File, suffix: str = "") -> str:
        path = f"/{len(self.files)}{suffix}"
        self.files[path] = file
        return self.url + path


class SiteHandler(BaseHTTPRequestHandler):
    server: Site

    def do_GET(self) -> None:
        file = self.server.files.get(self.path, File(b"", {}, 404))
        file.requested.set()
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers.get("Range", ""))
        first = int(asked[1]) if asked and file.status == 200 else None
        body = file.body[first:]
        self.send_response(file.status if first is None else 206)
        if first is not None:
            self.send_header(
                "Content-Range", f"bytes {first}-{len(file.body) - 1}/{len(file.body)}"
            )
        for name, value in {**file.headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        try:
            self.wfile.write(body[: len(body) // 2])
            if file.gate:
                file.gate.wait(PATIENCE)
            self.wfile.write(body[len(body) // 2 :])
        except ConnectionError:
            pass  # Browsers and cancelled fetches hang up.

    def log_message(self, *_: object) -> None:
        pass
