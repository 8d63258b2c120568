"""Tests of the program as other people's scripts call it: as audiowaveform, and as an action."""

import os
import wave
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def program() -> Path:
    built = Path(__file__).parents[2] / ".build/debug/wavecrest"
    return Path(os.environ.get("WAVECREST", built))


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    """Has `a.wav` and `deep.wav`: six seconds of two swelling saw teeth, in 16 and in 24 bits."""
    for name, width in ("a.wav", 2), ("deep.wav", 3):
        samples = (
            (frame * step % 2001 - 1000) * (frame % period) * 256**width // (2500 * period)
            for frame in range(48_001)
            for step, period in ((37, 9000), (101, 14_000))
        )
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((2, width, 8000, 0, "NONE", ""))
            file.writeframes(b"".join(x.to_bytes(width, "little", signed=True) for x in samples))
    return tmp_path
