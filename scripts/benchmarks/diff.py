"""Comparing two files, against analysing both."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inputs import edited, repeated, ten_minutes
from rig import PROGRAM, command_megabytes, race, run
from rows import Row, under, within

CUT = "aselect='not(between(t,200,202))',asetpts=N/SR/TB"


def timed(work: str, old: Path, new: Path, *flags: str, status: int) -> Row:
    diff = partial(run, PROGRAM, "diff", old, new, *flags, status=status)
    taken, base = race(diff, partial(run, PROGRAM, "analysis", old, new), rounds=5)
    return within(f"`diff` of {work}, against `analysis` of both", taken, base, 1.5)


def rows() -> Iterator[Row]:
    wav, flac, mp3 = (ten_minutes(extension) for extension in ("wav", "flac", "mp3"))
    yield timed("the WAV and the FLAC", wav, flac, status=0)
    yield timed("the WAV and the MP3 by envelope", wav, mp3, "--match", "envelope", status=0)
    yield timed("the WAV and a copy with a cut", wav, edited(wav, "cut", CUT), status=1)
    yield timed("the FLAC and a copy with a cut", flac, edited(flac, "cut", CUT), status=1)
    long = repeated("wav", 180)
    memory = command_megabytes("diff", long, edited(long, "cut", CUT), status=1)
    yield under("Memory for the diff of two three-hour files, one with a cut", memory, 150)
