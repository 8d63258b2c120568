"""Prints the benchmarks as a Markdown table. scripts/benchmark runs this."""

import argparse
import os
import re
import shutil
from pathlib import Path

import arriving
import decoding
import diff
import fairness
import load
import stored
from rig import FOLDER, run

GROUPS = {
    "formats": decoding.formats,
    "long": decoding.long_files,
    "uploads": decoding.uploads,
    "arriving-mp3": arriving.mp3,
    "arriving-m4a": arriving.m4a,
    "arriving-page": arriving.page,
    "arriving-memory": arriving.memory,
    "live": arriving.live,
    "pictures": stored.pictures,
    "tints": stored.tints,
    "cached": load.cached,
    "fairness": fairness.rows,
    "entries": load.many_entries,
    "memory": stored.memory,
    "spectra": decoding.spectra,
    "diff": diff.rows,
    "browser": stored.browser,
}


def setting() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    peers = [" ".join(run("ffmpeg", "-version").split()[:3])]
    has_rival = shutil.which("audiowaveform")
    peers.append(
        run("audiowaveform", "--version").strip() if has_rival else "no audiowaveform on the PATH"
    )
    cores = len(os.sched_getaffinity(0))
    return (
        f"{cores} cores of {processor[1] if processor else os.uname().machine}; {'; '.join(peers)}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"{', '.join(GROUPS)}; default all"
    )
    groups = parser.parse_args().groups or list(GROUPS)
    if unknown := set(groups) - set(GROUPS):
        parser.error(f"there is no group {unknown.pop()!r}")
    FOLDER.mkdir(parents=True, exist_ok=True)
    print(f"{setting()}\n\n| Work | Measured | Result | Target |\n|---|---|---|---|", flush=True)
    for group in groups:
        for row in GROUPS[group]():
            print(row, flush=True)


if __name__ == "__main__":
    main()
