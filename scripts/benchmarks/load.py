"""Many requests, and many entries."""

import itertools
import json
import re
import shutil
import socket
import statistics
import struct
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from inputs import ten_minutes
from rig import FOLDER, Median, Server, race, run, serving
from rows import Row, rate_against, within

NGINX = """daemon off; worker_processes 1; pid nginx.pid; error_log stderr; events {{}}
http {{ access_log off; sendfile {sendfile}; tcp_nopush on; keepalive_requests 100000000;
  open_file_cache max=10; default_type image/png;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
  uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; root .; }} }}"""


def wrk(url: str) -> tuple[float, float]:
    """Requests a second, and the seconds of the 99th percentile."""
    report = run("wrk", "-t1", "-c64", "-d2", "--latency", url)
    rate = re.search(r"Requests/sec:\s+([\d.]+)", report)
    slow = re.search(r"99%\s+([\d.]+)(\w+)", report)
    if not rate or not slow or "Non-2xx" in report:
        raise RuntimeError(report)
    return float(rate[1]), float(slow[1]) * {"us": 1e-6, "ms": 1e-3, "s": 1}[slow[2]]


@contextmanager
def nginx(picture: bytes, sendfile: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as probe:
        folder, port = Path(name), probe.getsockname()[1]
        probe.close()
        folder.chmod(0o755)
        (folder / "picture").write_bytes(picture)
        (folder / "nginx.conf").write_text(NGINX.format(port=port, sendfile=sendfile))
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        with subprocess.Popen([program, "-p", name, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                time.sleep(0.5)
                yield f"http://127.0.0.1:{port}/picture"
            finally:
                process.terminate()


def cached() -> Iterator[Row]:
    audio = ten_minutes("opus")
    with serving() as server:
        target = server.store(ten_minutes("mp3")) + "/waveform.png"
        picture = server.send("GET", target)
        with (
            serving("--access-log") as logging,
            nginx(picture, "on") as sending,
            nginx(picture, "off") as copying,
        ):
            logging.store(ten_minutes("mp3"))
            urls = [server.url + target, logging.url + target, sending, copying]
            rounds = [[wrk(url) for url in urls] for _ in range(10)]
        own, logged, *peers = (
            Median.of([rate for rate, _ in column]) for column in zip(*rounds, strict=True)
        )
        quiet = statistics.median(reports[0][1] for reports in rounds)
        measured = (
            f"{own:,.0f} a second; nginx {peers[0]:,.0f} with `sendfile`, {peers[1]:,.0f} without"
        )
        yield rate_against("A cached PNG", measured, own, max(peers), 1.2)
        measured = f"{logged:,.0f} a second"
        yield rate_against(
            "The same with the access log, against without", measured, logged, own, 0.95
        )

        done = threading.Event()

        def keep_decoding() -> None:
            client = Server(server.process, server.port)
            while not done.is_set():
                client.send("POST", "/v1/peaks?store=none", audio)

        with ThreadPoolExecutor() as pool:
            decoding = pool.submit(keep_decoding)
            try:
                time.sleep(0.5)
                busy = statistics.median(wrk(server.url + target)[1] for _ in range(5))
            finally:
                done.set()
            decoding.result()
        yield within("Its p99 while both cores decode, against the quiet p99", busy, quiet, 10)


def tiny_wav(number: int) -> bytes:
    """Two frames that spell the number."""
    return struct.pack(
        "<4sI8sIHHIIHH4sII",
        b"RIFF",
        40,
        b"WAVEfmt ",
        16,
        1,
        1,
        8000,
        16000,
        2,
        16,
        b"data",
        4,
        number,
    )


@contextmanager
def full_store(entries: int) -> Iterator[tuple[Server, float]]:
    """A server with that many entries and no room, and the seconds that it took to start."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as name:
        with serving("--store-budget", "unbounded", "--no-keep-source", store=Path(name)) as server:

            def fill(numbers: range) -> None:
                client = Server(server.process, server.port)
                for number in numbers:
                    client.store(tiny_wav(number))

            with ThreadPoolExecutor() as pool:
                list(pool.map(fill, [range(first, entries, 4) for first in range(4)]))
            budget = json.loads(Server(server.process, server.port).send("GET", "/v1/cache"))[
                "bytes"
            ]
        began = time.perf_counter()
        with serving("--store-budget", budget, "--no-keep-source", store=Path(name)) as server:
            yield server, time.perf_counter() - began


def many_entries() -> Iterator[Row]:
    numbers = itertools.count(1_000_000)

    def upload(server: Server) -> str:
        return server.store(tiny_wav(next(numbers)))

    with full_store(100_000) as (large, slow_start), full_store(1000) as (small, quick_start):
        servers, work = (large, small), "of 100,000 entries, against 1,000"
        hits = [partial(server.send, "GET", upload(server) + "/peaks") for server in servers]
        first, second = race(*hits, rounds=2001)
        yield within(f"A hit in a store {work}", first, second, 1.5)
        first, second = race(*(partial(upload, server) for server in servers), rounds=501)
        yield within(f"An upload that evicts, in a store {work}", first, second, 1.5)
        yield within(f"Starting with a store {work}", slow_start, quick_start, 100)
