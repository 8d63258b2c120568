"""The files that the recorded cases send. All of the audio is synthesised here."""

import array
import math
import subprocess
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 8000

# The arguments with which ffmpeg encodes each file from short.wav.
ENCODINGS = {
    "short.aiff": "",
    "short.caf": "",
    "short.au": "",
    "short.w64": "",
    "short.rf64": "-f wav -rf64 always",
    "short.flac": "",
    "short.alac.m4a": "-c:a alac",
    "short.wv": "",
    "short.mp3": "",
    "short.mp2": "-ar 16000 -b:a 32k",
    "short.ogg": "-c:a libvorbis",
    "short.opus": "",
    "short.webm": "-c:a libopus",
    "short.m4a": "-aac_pns 0",
    "short.aac": "-aac_pns 0",
}


def chirp(time: float) -> float:
    """A tone that rises in pitch while its level swells and fades."""
    level = 0.1 + 0.6 * abs(math.sin(time * 7))
    return level * math.sin(math.tau * (200 + 300 * time) * time)


def left(time: float) -> float:
    """The chirp, with a silence from 1.2 s to 1.9 s and a clipped passage at 2.5 s."""
    if 1.2 <= time < 1.9:
        return 0
    return max(-1, min(1, chirp(time) * (4 if 2.5 <= time < 2.52 else 1)))


def right(time: float) -> float:
    return 0 if 1.2 <= time < 1.9 else 0.1 * time * math.sin(math.tau * 330 * time)


def write_wav(path: Path, seconds: float, *channels: Callable[[float], float]) -> None:
    frames = range(round(seconds * RATE))
    samples = (round(32767 * channel(frame / RATE)) for frame in frames for channel in channels)
    with wave.open(str(path), "wb") as writer:
        writer.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        writer.writeframes(array.array("h", samples).tobytes())


def write_all(folder: Path) -> None:
    write_wav(folder / "stereo.wav", 3.2, left, right)
    write_wav(folder / "short.wav", 0.5, chirp)
    write_wav(folder / "tiny.wav", 0.05, left, right)
    for name, arguments in ENCODINGS.items():
        command = ["ffmpeg", "-v", "error", "-i", "short.wav", "-bitexact", *arguments.split()]
        subprocess.run([*command, name], cwd=folder, check=True)
    (folder / "cut.wav").write_bytes((folder / "short.wav").read_bytes()[:2044])
    (folder / "notes.txt").write_text("These are words, and no audio.\n")
    levels = '{"amplitudes": [0.2, 1, 0.4, 0.7], "duration": 12.5}\n'
    (folder / "levels.json").write_text(levels)
    (folder / "levels-with-bom.json").write_text(levels, encoding="utf-8-sig")
    (folder / "form").write_bytes(
        b'--edge\r\nContent-Disposition: form-data; name="file"; filename="tiny.wav"\r\n\r\n'
        + (folder / "tiny.wav").read_bytes()
        + b"\r\n--edge--\r\n"
    )
