"""Audio for the tests, synthesised."""

import array
import functools
import io
import math
import wave
from collections.abc import Callable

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
