"""How long small requests take beside each kind of heavy load, and how much memory it takes."""

import hashlib
import http.client
import itertools
import json
import os
import socket
import struct
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from inputs import mp3_of, repeated
from load import tiny_wav
from rig import FOLDER, Server, peak_megabytes, race, seconds, serving
from rows import Row, duration, within

KEY = "k" * 32
SECONDS_OF_LOAD = 6
POSTER = "waveform.png?width=8000&height=4000"
MARKERS = "".join(f"&marker={number / 10}" for number in range(1000))
_serial = itertools.count()


def made_new(mp3: bytes) -> bytes:
    """The same sound under a new id, by way of an ID3v1 tag."""
    return mp3 + b"TAG" + os.urandom(15).hex().encode().ljust(125, b"\0")


def ask(
    server: Server, method: str, target: str, body: bytes = b"", must_succeed: bool = False
) -> int:
    """Sends a request on a connection of its own, and gives the reply's status."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, target, body or None, {"Authorization": f"Bearer {KEY}"})
        reply = connection.getresponse()
        if must_succeed and reply.status >= 300:
            raise RuntimeError(f"{method} {target[:80]}: {reply.read().decode()}")
        while reply.read(1 << 20):
            pass
        return reply.status


def require(server: Server, method: str, target: str, body: bytes = b"") -> None:
    ask(server, method, target, body, must_succeed=True)


class Origin(BaseHTTPRequestHandler):
    """`/note` is a short file, and any other path an endless stream of 16 kB a second."""

    def do_GET(self) -> None:
        with suppress(OSError):
            self.send_response(200)
            if self.path.startswith("/note"):
                note = made_new(mp3_of(3).read_bytes())
                self.send_header("Content-Length", str(len(note)))
                self.end_headers()
                self.wfile.write(note)
                return
            self.end_headers()
            with mp3_of(250).open("rb") as stream:
                while self.wfile.write(stream.read(4000)):
                    time.sleep(0.25)

    def log_message(self, *_: object) -> None:
        pass


class OriginServer(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def origin() -> Iterator[str]:
    with OriginServer(("127.0.0.1", 0), Origin) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Scene:
    """A closed server, and the loads that can be put on it."""

    def __init__(self, server: Server, stack: ExitStack) -> None:
        self.server, self.stack = server, stack
        self.audio = server.store(mp3_of(250))
        self.statuses: Counter[int] = Counter()
        self.done = threading.Event()

    def repeat(self, work: Callable[[], object]) -> None:
        def loop() -> None:
            # The load ends when the server is stopped.
            with suppress(OSError, http.client.HTTPException):
                while not self.done.is_set():
                    work()

        threading.Thread(target=loop, daemon=True).start()

    def keep_asking(self, targets: list[str]) -> None:
        def once(target: str) -> None:
            status = ask(self.server, "GET", f"{target}&v={next(_serial)}")
            self.statuses[status] += 1
            if status == 503:
                time.sleep(1)
            elif status != 200:
                raise RuntimeError(f"{target[:120]} got {status}")

        for target in targets:
            self.repeat(partial(once, target))

    def begin(self, request: str, *headers: str) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.server.port))
        lines = [f"{request} HTTP/1.1", "Host: localhost", *headers, "", ""]
        connection.sendall("\r\n".join(lines).encode())
        return self.stack.enter_context(connection)

    def posters(self) -> None:
        self.keep_asking([f"{self.audio}/{POSTER}{MARKERS}"] * 8)

    def buckets(self) -> None:
        self.keep_asking([f"{self.audio}/peaks?count=1000000"] * 40)

    def guests(self) -> None:
        # The larger is refused, and the smaller is about the most that a guest may ask for.
        for size in ["width=8000&height=4000", "width=4000&height=2500"] * 100:
            self.begin(f"GET /v1/audio/demo/waveform.png?{size}&v={next(_serial)}").close()

    def spectrograms(self) -> None:
        self.keep_asking([f"{self.audio}/spectrogram?fftSize=65536&count=32768"] * 6)

    def streams(self) -> None:
        url = self.stack.enter_context(origin())
        key = f"Authorization: Bearer {KEY}"
        clients = [self.begin(f"GET /v1/peaks?url={url}/{number}", key) for number in range(32)]
        time.sleep(0.5)
        for client in clients:
            client.close()

    def slow_uploads(self) -> None:
        audio = mp3_of(250).read_bytes()
        headers = f"Authorization: Bearer {KEY}", f"Content-Length: {len(audio)}"
        uploads = [self.begin("POST /v1/peaks", *headers) for _ in range(300)]
        # With 16 KiB an upload takes a place, and after a second it counts as slow.
        for upload in uploads:
            with suppress(OSError):
                upload.sendall(audio[:20000])
        starts = itertools.count(20000, 2000)

        def trickle() -> None:
            start = next(starts)
            for upload in uploads:
                with suppress(OSError):
                    upload.send(audio[start : start + 2000], socket.MSG_DONTWAIT)
            time.sleep(1)

        self.repeat(trickle)
        time.sleep(1.5)

    def episodes(self) -> None:
        self.keep_asking([f"{path}/waveform.png?width=800" for path in episodes()])

    def everything(self) -> None:
        for load in LOADS.values():
            if load is not Scene.everything:
                load(self)


LOADS = {
    "8 clients of 8000 × 4000 PNGs with 1,000 markers": Scene.posters,
    "40 clients of a million buckets": Scene.buckets,
    "200 keyless large pictures, abandoned": Scene.guests,
    "6 clients of spectrograms with 32,768 windows of 65,536": Scene.spectrograms,
    "32 endless streams of one origin, abandoned": Scene.streams,
    "300 slow uploads": Scene.slow_uploads,
    "40 clients of pictures of 40 three-hour episodes": Scene.episodes,
    "all of these at once": Scene.everything,
}


@contextmanager
def closed_server(*flags: object, is_empty: bool = False) -> Iterator[Server]:
    """Unless it is empty, its store has the episodes, for which the default budget is too small."""
    settings = ["--allowed-networks", "127.0.0.0/8", "--shutdown-grace", 0, "--store-budget", "4GB"]
    store = None if is_empty else FOLDER / "episodes"
    with serving(*settings, *flags, store=store, key=KEY) as server:
        yield server


def episodes() -> list[str]:
    """The paths of 40 summaries of three hours of stereo. They are made once. One is decoded, and
    the others are copies of it under other ids, as docs/store.md describes a store's files."""
    ids = [hashlib.sha256(b"%d" % number).hexdigest() for number in range(40)]
    paths = [f"/v1/audio/{name}" for name in ids]
    if (done := FOLDER / "episodes.done").exists():
        return paths
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        with serving("--no-keep-source", store=Path(folder)) as server:
            server.store(repeated("mp3", 180))
        original = next(Path(folder).rglob("*.summary"))
        unsealed = original.read_bytes()[:-8]
    for name in ids:
        (shard := FOLDER / "episodes/v1/audio" / name[:2]).mkdir(parents=True, exist_ok=True)
        sealed = unsealed + checksum(bytes.fromhex(name) + unsealed)
        (shard / (name + original.name[64:])).write_bytes(sealed)
    with closed_server() as server:
        for path in paths:
            server.send("PUT", f"{path}/pin")
    done.touch()
    return paths


def checksum(data: bytes) -> bytes:
    key, nonce = "hexkey:" + "00" * 16, "hexiv:" + "00" * 12
    options = ["-binary", "-cipher", "AES-128-GCM", "-macopt", key, "-macopt", nonce]
    return subprocess.check_output(["openssl", "mac", *options, "GMAC"], input=data)[:8]


def beside(name: str, server: Server, audio: str, goes_on: Callable[[], bool]) -> Row:
    """The slowest of each small request, and the peak of memory, while a load goes on."""
    note = mp3_of(3).read_bytes()
    times: list[list[float]] = []
    with origin() as url, ThreadPoolExecutor() as pool:
        probes = [
            lambda: require(server, "POST", "/v1/peaks", made_new(note)),
            lambda: require(server, "GET", f"{audio}/waveform.png?v={next(_serial)}"),
            lambda: require(server, "GET", f"/v1/peaks?url={url}/note{os.urandom(8).hex()}"),
        ]

        def probe() -> None:
            while not times or goes_on():
                times.append([seconds(work) for work in probes])
                time.sleep(0.05)

        probing = pool.submit(probe)
        megabytes = peak_megabytes(server.process, probing.exception)
        probing.result()
    slowest = [max(column) for column in zip(*times, strict=True)]
    measured = "note {}, picture {}, URL {}".format(*map(duration, slowest))
    result = f"{duration(max(slowest))}, {megabytes:.0f} MB"
    is_met = max(slowest) <= 0.25 and megabytes <= 512
    return Row(
        f"Beside {name}", f"{measured}; {len(times)} of each", result, "≤ 250 ms, 512 MB", is_met
    )


def under_load(name: str, *flags: object) -> Row:
    with ExitStack() as stack, closed_server(*flags) as server:
        scene = Scene(server, stack)
        LOADS[name](scene)
        end = time.monotonic() + SECONDS_OF_LOAD
        try:
            return beside(
                " ".join([name, *map(str, flags)]),
                server,
                scene.audio,
                lambda: time.monotonic() < end,
            )
        finally:
            scene.done.set()


def beside_eviction() -> Row:
    # A clip takes two blocks of 4 KiB, so the pin evicts nearly all of them.
    with (
        closed_server("--store-budget", "76MB", is_empty=True) as server,
        ThreadPoolExecutor(4) as pool,
    ):
        list(pool.map(partial(require, server, "POST", "/v1/audio"), map(tiny_wav, range(9000))))
        audio = (
            "/v1/audio/" + json.loads(server.send("POST", "/v1/audio?pin=true", mp3_of(3)))["id"]
        )
        large = tiny_wav(0) + b"JUNK" + struct.pack("<I", 72_000_000) + bytes(72_000_000)
        pinning = pool.submit(require, server, "POST", "/v1/audio?pin=true", large)
        row = beside(
            "a pin of 72 MB that evicts 9,000 clips", server, audio, lambda: not pinning.done()
        )
        pinning.result()
        return row


def in_turn() -> Row:
    first, *others = episodes()
    turns = itertools.cycle(others)
    with closed_server() as server:
        cold, warm = race(
            lambda: server.send("GET", f"{next(turns)}/waveform.png?v={next(_serial)}"),
            lambda: server.send("GET", f"{first}/waveform.png?v={next(_serial)}"),
            rounds=117,
        )
    return within("A picture of 40 three-hour episodes in turn, against a warm one", cold, warm, 3)


def rows() -> Iterator[Row]:
    yield in_turn()
    for name in LOADS:
        yield under_load(name)
    yield under_load("all of these at once", "--memory", "320MB")
    yield beside_eviction()
