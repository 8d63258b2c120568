"""From a file to a picture or figures, against other programs."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import in_video, in_webm, repeated, ten_minutes, voice_note
from rig import FOLDER, PROGRAM, ROOT, Work, command_megabytes, race, run, serving
from rows import Row, faster, under, within

PICTURE = FOLDER / "picture.png"
SIZE = ("--width", 1800, "--height", 280)


def ours(audio: Path) -> Work:
    return partial(run, PROGRAM, "waveform", audio, *SIZE, "-o", PICTURE)


def ffmpeg(audio: Path, graph: str = "showwavespic=s=1800x280") -> Work:
    return partial(run, "ffmpeg", "-y", "-i", audio, "-lavfi", graph, "-frames:v", 1, PICTURE)


def audiowaveform(audio: Path) -> Work:
    return partial(run, "audiowaveform", "-q", "-i", audio, "-o", PICTURE, *SIZE, "-z", "auto")


def against(work: str, own: Work, peers: dict[str, Work], target: float, rounds: int = 5) -> Row:
    taken, *others = race(own, *peers.values(), rounds=rounds)
    return faster(work, taken, dict(zip(peers, others, strict=True)), target)


def formats() -> Iterator[Row]:
    targets = {"wav": 7, "mp3": 2.5, "opus": 1.8, "flac": 1.5, "ogg": 2.5, "m4a": 3}
    for extension, target in targets.items():
        audio = ten_minutes(extension)
        peers = {"ffmpeg": ffmpeg(audio)}
        if shutil.which("audiowaveform") and extension != "m4a":
            peers["audiowaveform"] = audiowaveform(audio)
        work = f"Ten minutes of `.{extension}` to a PNG"
        yield against(work, ours(audio), peers, target, rounds=21 if extension == "wav" else 9)
    for name, other, same in ("WebM", in_webm(), "opus"), ("an MP4 video", in_video(), "m4a"):
        taken, base = race(ours(other), ours(ten_minutes(same)), rounds=9)
        yield within(f"The `.{same}` in {name}, against itself", taken, base, 1.2)


def long_files() -> Iterator[Row]:
    long, short = race(ours(repeated("mp3", 180)), ours(ten_minutes("mp3")), rounds=3)
    yield within(
        "A minute of a three-hour MP3, against a ten-minute one", long / 180, short / 10, 1.2
    )


def uploads() -> Iterator[Row]:
    audio, note = ten_minutes("mp3"), voice_note()
    with serving() as server:
        post = partial(server.send, "POST", "/v1/waveform.png?width=1800&height=280")
        clear = partial(server.send, "DELETE", "/v1/cache")
        posted, command = race(partial(post, audio), ours(audio), between=clear)
        yield within("The MP3 by POST, against the command", posted, command, 1.25)
        for name, file in ("MP3", audio), ("M4A", ten_minutes("m4a")):
            store = partial(server.send, "POST", "/v1/audio", file)
            points = partial(server.send, "POST", "/v1/peaks.dat?pixelsPerSecond=20", file)
            posted, stored = race(points, store, rounds=9, between=clear)
            work = f"The {name} by POST to `peaks.dat`, against storing it"
            yield within(work, posted, stored, 1.25)
        for view in "analysis", "spectrogram":
            asked = partial(server.send, "POST", f"/v1/{view}", audio)
            posted, command = race(asked, partial(run, PROGRAM, view, audio), between=clear)
            yield within(f"The MP3 by POST to `{view}`, against the command", posted, command, 1.25)
        posted, peer = race(partial(post, note), ffmpeg(note), rounds=15, between=clear)
        yield faster("A ten-second voice note by POST", posted, {"ffmpeg": peer}, 5)


def spectra() -> Iterator[Row]:
    kernels, timer = ROOT / "Sources/C/Signal", FOLDER / "fft"
    sources = (Path(__file__).with_name("fft.c"), *kernels.glob("*.c"))
    run("clang", "-O2", "-I", kernels / "include", *sources, "-lfftw3f", "-lm", "-o", timer)
    window = {name: taken / 1e9 for name, taken in json.loads(run(timer)).items()}
    work = "A 1024-point window into 32 bands, against the transform alone"
    yield faster(work, window["wavecrest"], {"FFTW": window["fftw"]}, 1)

    audio = ten_minutes("mp3")
    spectrogram = ("spectrogram", "--width", 1800, "--height", 512, "-o", PICTURE)
    effects = "-n remix - spectrogram -x 1800 -y 513 -r -o".split()
    peers: dict[str, Work] = {
        "SoX": partial(run, "sox", audio, *effects, PICTURE),
        "ffmpeg": ffmpeg(audio, "showspectrumpic=s=1800x512:legend=0"),
    }
    own = partial(run, PROGRAM, *spectrogram, audio)
    yield against("The MP3 to an 1800 × 512 spectrogram", own, peers, 3, rounds=3)
    meter = partial(
        run, "ffmpeg", "-i", audio, "-af", "ebur128=peak=true:framelog=verbose", "-f", "null", "-"
    )
    own = partial(run, PROGRAM, "analysis", audio)
    yield against("`analysis` of the MP3", own, {"ffmpeg": meter}, 1, rounds=3)
    for words in spectrogram, ("analysis",):
        for length, file in ("ten minutes", audio), ("three hours", repeated("mp3", 180)):
            yield under(
                f"Memory for the {words[0]} of {length}", command_megabytes(*words, file), 150
            )
