"""What the server does with audio that it has, and the memory that it takes."""

import itertools
import json
import shutil
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from decoding import audiowaveform, ffmpeg
from inputs import repeated, ten_minutes
from rig import (
    FOLDER,
    Median,
    Server,
    Work,
    peak_megabytes,
    race,
    resident_megabytes,
    run,
    seconds,
    serving,
)
from rows import Row, faster, under, within

LINEAR_STYLES = [
    "bars",
    "mirroredBars",
    "dancingBars",
    "line",
    "dots",
    "scrubber",
    "classic",
    "wave",
]
_serial = itertools.count()


def anew(server: Server, target: str) -> Work:
    """A request that the reply cache has not seen."""
    return lambda: server.send("GET", f"{target}&v={next(_serial)}")


def pictures() -> Iterator[Row]:
    audio, picture = ten_minutes("mp3"), "waveform.png?width=1800&height=280"
    with serving() as server:
        short, long = server.store(audio), server.store(repeated("mp3", 180))
        own, peer = race(anew(server, f"{short}/{picture}"), ffmpeg(audio))
        yield faster("A new picture of the stored MP3", own, {"ffmpeg": peer}, 50)

        name, rival, target = "ffmpeg", ffmpeg(audio), 100
        if shutil.which("audiowaveform"):
            (data := FOLDER / "ten.dat").write_bytes(server.send("GET", f"{short}/peaks.dat"))
            name, rival, target = "audiowaveform from `.dat`", audiowaveform(data), 5
        styled = [
            anew(server, f"{short}/{picture}&time=200&style={style}") for style in LINEAR_STYLES
        ]
        peer, *times = race(rival, *styled, rounds=15)
        taken, style = max(zip(times, LINEAR_STYLES, strict=True))
        yield faster(f"The slowest linear style, `{style}`", taken, {name: peer}, target)

        first, second = race(
            *(anew(server, f"{path}/{picture}") for path in (long, short)), rounds=101
        )
        yield within("A picture of three hours, against ten minutes", first, second, 1.5)
        for span in 500, 60, 5, 0.1:
            ends = [(long, 10700), (short, 550)]
            works = [
                anew(server, f"{path}/peaks?count=800&start={end - span}&end={end}")
                for path, end in ends
            ]
            first, second = race(*works, rounds=51)
            yield within(
                f"800 points of {span} s late in three hours, against ten minutes",
                first,
                second,
                1.5,
            )

        starts = (10000 + 7.013 * number for number in itertools.count())

        def any_minute() -> None:
            start = next(starts)
            server.send("GET", f"{long}/peaks?count=800&start={start:.3f}&end={start + 60:.3f}")

        times = [seconds(any_minute) for _ in range(100)]
        yield under(
            "800 points of 60 s of three hours, the slowest of 100 starts",
            max(times) * 1000,
            10,
            "ms",
        )

        for form, limit in ("svg", 6), ("png", 8):
            size = len(server.send("GET", f"{short}/waveform.{form}"))
            yield under(f"The default {form.upper()}", size / 1000, limit, "kB")


def tints() -> Iterator[Row]:
    audio, picture = ten_minutes("mp3"), "waveform.png?width=1800&height=280"
    with serving() as server:
        path = server.store(audio)
        plain, tinted = (
            anew(server, f"{path}/{picture}"),
            anew(server, f"{path}/{picture}&tint=bands"),
        )
        decodes, firsts = [], []
        for _ in range(9):
            server.send("DELETE", path)
            decodes.append(seconds(partial(server.send, "POST", f"/v1/{picture}", audio)))
            firsts.append(seconds(tinted))
        work = "The first tinted picture of the MP3, against its first decode"
        yield within(work, Median.of(firsts), Median.of(decodes), 1.5)
        own, peer = race(tinted, ffmpeg(audio))
        yield faster("A new tinted picture after that", own, {"ffmpeg": peer}, 50)
        first, second = race(tinted, plain, rounds=101)
        yield within("The same, against a plain one", first, second, 1.5)


def memory() -> Iterator[Row]:
    with serving() as server:
        time.sleep(3)
        yield under("Memory at rest", resident_megabytes(server.process), 40)
    for work, audio, limit in (
        ("1 GB of WAV", repeated("wav", 100), 150),
        ("three hours of MP3", repeated("mp3", 180), 200),
    ):
        with serving() as server:
            peak = peak_megabytes(server.process, partial(server.send, "POST", "/v1/peaks", audio))
            if json.loads(server.send("GET", "/v1/cache"))["entries"] != 1:
                raise RuntimeError("the upload failed")
            yield under(f"Memory while {work} is uploaded", peak, limit)


def browser() -> Iterator[Row]:
    with serving() as server:
        script = Path(__file__).with_name("browser.py")
        times = json.loads(run(sys.executable, script, server.url, repeated("mp3", 60)))
    peers = {"decodeAudioData": times["decodeAudioDataSeconds"]}
    yield faster(
        "A stored one-hour MP3 until it shows in Chromium", times["playerSeconds"], peers, 20
    )
