"""Audio for the tests, synthesised."""

import array
import functools
import io
import math
import subprocess
import tempfile
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 8000


def wav(seconds: float, *channels: Callable[[float], float]) -> bytes:
    frames = range(round(seconds * RATE))
    samples = (round(32767 * channel(frame / RATE)) for frame in frames for channel in channels)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        writer.writeframes(array.array("h", samples).tobytes())
    return file.getvalue()


@functools.cache
def tone(seconds: float, hertz: float = 1000, level: float = 0.5) -> bytes:
    return wav(seconds, lambda time: level * math.sin(math.tau * hertz * time))


@functools.cache
def swells(seconds: float = 100) -> bytes:
    """Stereo whose level keeps changing, differently on each side."""

    def side(pace: float) -> Callable[[float], float]:
        def sample(time: float) -> float:
            level = 0.1 + 0.7 * abs(math.sin(time * pace) * math.cos(time * pace / 3.7))
            return level * math.sin(math.tau * 220 * time)

        return sample

    return wav(seconds, side(0.31), side(0.23))


@functools.cache
def bands() -> bytes:
    """Three seconds each of a low, a mid and a high tone."""
    return wav(9, lambda time: 0.5 * math.sin(math.tau * (60, 800, 3800)[int(time / 3)] * time))


@functools.cache
def episode() -> bytes:
    """The swells as an MP3 with tags, and with chapters at 0:00, 0:20 and 1:00."""
    lines = [";FFMETADATA1", "title=Rooms <b>& halls</b>", "artist=The Show"]
    for start, end, title in (0, 20, "Intro"), (20, 60, "News"), (60, 100, "Interview"):
        lines += ["[CHAPTER]", "TIMEBASE=1/1", f"START={start}", f"END={end}", f"title={title}"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tags").write_text("\n".join(lines))
        command = "ffmpeg -v error -i - -i tags -map_metadata 1 -ac 1 episode.mp3"
        subprocess.run(command.split(), input=swells(), cwd=folder, check=True)
        return Path(folder, "episode.mp3").read_bytes()
