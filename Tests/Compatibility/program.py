"""Sends requests and commands to a wavecrest program, and collects what it answers.

Recording a release and testing today's program both go through `replay`, so the two see the same
settings in the same order.
"""

import functools
import gzip
import http.client
import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from answers import HEADERS, content

# A request or a command, in the form that cases.py builds and the recordings keep.
Case = dict[str, Any]
Answer = dict[str, Any]

PATIENCE = 60  # Seconds. Only a failing test waits this long.


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def origin(folder: Path) -> Iterator[int]:
    """Serves the files of a folder on loopback, and yields the port."""
    handler = functools.partial(QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@contextmanager
def service(program: Path, store: Path, settings: dict[str, str]) -> Iterator[int]:
    """Runs `wavecrest serve` on loopback, and yields the port."""
    command = [str(program), "serve", "--port", "0", "--store-dir", str(store)]
    with (
        tempfile.NamedTemporaryFile() as sink,
        subprocess.Popen(command, env=environment(settings), stderr=sink) as process,
    ):
        try:
            log = Path(sink.name)
            deadline = time.monotonic() + PATIENCE
            while not (found := re.search(r"http://127\.0\.0\.1:(\d+)\D", log.read_text())):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start: {log.read_text()}")
                time.sleep(0.05)
            yield int(found[1])
        finally:
            process.terminate()


def environment(settings: dict[str, str]) -> dict[str, str]:
    variables = {f"WAVECREST_{name}": value for name, value in settings.items()}
    return {"PATH": os.environ["PATH"], **variables}


def request(case: Case, port: int, inputs: Path, origin_port: int = 0) -> Answer:
    method, target = case["request"].replace("{origin}", f"127.0.0.1:{origin_port}").split(" ")
    # A fixed Host keeps the port, which differs in every run, out of the links in replies.
    headers = {"Host": "localhost", **case.get("headers", {})}
    body = (inputs / case["file"]).read_bytes() if "file" in case else None
    if "text" in case:
        body = case["text"].replace("{origin}", f"127.0.0.1:{origin_port}").encode()
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.request(method, target, body, headers)
        reply = connection.getresponse()
        data = reply.read()
    finally:
        connection.close()
    if reply.headers["Content-Encoding"] == "gzip":
        data = gzip.decompress(data)
    data = re.sub(rb"127\.0\.0\.1(:|%%3A)%d" % origin_port, b"{origin}", data)
    return {
        "status": reply.status,
        "headers": {name: reply.headers[name] for name in HEADERS if name in reply.headers},
        **content(data, reply.headers.get_content_type()),
    }


def command(case: Case, program: Path, inputs: Path, settings: dict[str, str]) -> Answer:
    """Runs a command in a copy of the inputs, and collects the files that it writes there."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(inputs, name, dirs_exist_ok=True))
        before = set(folder.iterdir())
        result = subprocess.run(
            [program, *case["command"]],
            input=(inputs / case["file"]).read_bytes() if "file" in case else b"",
            cwd=folder,
            env=environment(settings),
            capture_output=True,
            timeout=PATIENCE,
        )
        written = sorted(set(folder.iterdir()) - before)
        return {
            "status": result.returncode,
            "errors": result.stderr.decode(),
            "files": {file.name: content(file.read_bytes()) for file in written},
            **content(result.stdout),
        }


def replay(scenario: dict[str, Any], program: Path, release: Path) -> list[Answer]:
    """Puts the cases of a scenario to one server in order, and gives an answer for each."""
    inputs = release / "inputs"
    settings = scenario["settings"]
    with tempfile.TemporaryDirectory() as store:
        if scenario["startsFromStore"]:
            shutil.copytree(release / "store", store, dirs_exist_ok=True)
        with origin(inputs) as origin_port, service(program, Path(store), settings) as port:
            return [
                command(case, program, inputs, settings)
                if "command" in case
                else request(case, port, inputs, origin_port)
                for case in scenario["cases"]
            ]
