"""The user's clock: from the request to the first levels, and to the finished waveform."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

from inputs import episode, index_first, repeated
from origin import paced, slow_origin
from rig import PROGRAM, Median, Server, peak_megabytes, run, seconds, serving
from rows import Row, soon, under, within

LOOPBACK = ("--allowed-networks", "127.0.0.0/8")
ROUNDS = 3


def follow_events(server: Server, url: str) -> tuple[float, float]:
    """The seconds until the first amplitudes, and until the peaks."""
    began, first = time.perf_counter(), 0.0
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", f"/v1/peaks.events?url={quote(url)}")
        for line in connection.getresponse():
            data = json.loads(line[5:]) if line.startswith(b"data:") else {}
            if not first and any(data.get("amplitudes", [])):
                first = time.perf_counter() - began
            if "id" in data:
                return first, time.perf_counter() - began
    raise RuntimeError(f"{url} gave no peaks")


def upload(server: Server, audio: Path) -> None:
    size = {"Content-Length": str(audio.stat().st_size)}
    server.connection.request("POST", "/v1/peaks", paced(audio), size)
    if "id" not in json.load(server.connection.getresponse()):
        raise RuntimeError("the upload failed")


def pipe(audio: Path) -> None:
    command = [str(PROGRAM), "peaks", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        process.stdin.writelines(paced(audio))
    if process.returncode:
        raise RuntimeError("the command failed")


def first_half_minute(origin: str, audio: Path) -> float:
    with serving(*LOOPBACK) as server:
        query = f"end=30&wait=5s&url={origin}/{audio.name}"
        taken = seconds(partial(server.send, "GET", f"/v1/waveform.png?{query}"))
        if json.loads(server.send("GET", f"/v1/peaks?{query}"))["gaps"]:
            raise RuntimeError("the range was not known")
        return taken


def one_file(audio: Path, name: str) -> Iterator[Row]:
    with slow_origin() as origin:
        url = f"{origin}/{audio.name}"
        transfer = seconds(partial(run, "curl", "--noproxy", "*", "-so", os.devnull, url))
        rounds = []
        for _ in range(ROUNDS):
            with serving(*LOOPBACK) as server:
                first, fetched = follow_events(server, url)
                server.send("DELETE", "/v1/cache")
                rounds.append((first, fetched, seconds(partial(upload, server, audio))))
        first, fetched, uploaded = (Median.of(list(times)) for times in zip(*rounds, strict=True))
        ranges = Median.of([first_half_minute(origin, audio) for _ in range(5)])
    base = Median.of([transfer] * ROUNDS)
    yield soon(f"The first levels of {name}, in `peaks.events`", first, 0.3)
    yield soon("A picture of its first 30 s, with `wait`", ranges, 0.5)
    yield within("Its finished peaks, against the transfer alone", fetched, base, 1.05)
    yield within("The same for an upload", uploaded, base, 1.05)
    yield within("The same through a pipe", seconds(partial(pipe, audio)), transfer, 1.05)


def mp3() -> Iterator[Row]:
    return one_file(episode("mp3"), "an hour of MP3")


def m4a() -> Iterator[Row]:
    yield from one_file(index_first(episode("m4a")), "an hour of M4A with its index first")
    yield from one_file(episode("m4a"), "an hour of M4A with its index last")


def page() -> Iterator[Row]:
    script, audio = Path(__file__).with_name("episodes.py"), episode("mp3")
    rounds = []
    for _ in range(5):
        with slow_origin() as origin, serving(*LOOPBACK) as server:
            stored = server.store(repeated("mp3", 20)).rpartition("/")[2]
            url = f"{origin}/{audio.name}"
            rounds.append(json.loads(run(sys.executable, script, server.url, stored, url)))

    def median(name: str) -> Median:
        return Median.of([times[name] for times in rounds])

    yield soon("A player of that MP3, until it shows true bars", median("single"), 0.3)
    yield soon("Twelve such players, until all show true bars", median("twelve"), 2)
    yield soon("What the twelve add to a player of stored audio", median("added"), 0.3)


def processor_seconds(process: int) -> float:
    """Of a process and its living children."""
    ticks = 0
    for number in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            fields = Path(f"/proc/{number}/stat").read_text().rpartition(")")[2].split()
            if process in (int(number), int(fields[1])):
                ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def live() -> Iterator[Row]:
    for extension in "mp3", "aac":
        with slow_origin() as origin, serving(*LOOPBACK) as server:
            url = quote(f"{origin}/{episode(extension).name}?live=")
            targets = [f"/v1/peaks?live=true&last=60&url={url}{n}" for n in range(20)]
            for target in targets:
                server.send("GET", f"{target}&wait=0")
            time.sleep(3)
            before = processor_seconds(server.process)
            for _ in range(10):
                time.sleep(1)
                lengths = [json.loads(server.send("GET", each))["duration"] for each in targets]
            share = (processor_seconds(server.process) - before) * 10
            if min(lengths) < 11:
                raise RuntimeError("a stream fell behind")
        work = f"Twenty live `.{extension}` streams, each asked for once a second"
        yield under(work, share, 25, "% of a core")


def memory() -> Iterator[Row]:
    audio = repeated("mp3", 180)
    with slow_origin() as origin, serving(*LOOPBACK) as server:
        peak = peak_megabytes(
            server.process, partial(follow_events, server, f"{origin}/{audio.name}")
        )
        if json.loads(server.send("GET", "/v1/cache"))["entries"] != 1:
            raise RuntimeError("the download failed")
    yield under("Memory while three hours of MP3 arrive", peak, 100)
