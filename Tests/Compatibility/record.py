"""Records what a released program stores and answers, for test_releases.py to hold later ones to.

    python3 Tests/Compatibility/record.py PROGRAM NAME

It writes releases/NAME/, and needs ffmpeg to encode the inputs. Record each release once, with the
program that was released, and never edit or replace the result.
"""

import hashlib
import json
import shlex
import sys
from pathlib import Path
from typing import Any

import cases
import sample_files
from answers import without
from program import command, origin, replay, request, service

LOOPBACK = {"ALLOWED_NETWORKS": "127.0.0.0/8"}
# A fresh link is answered from the store, with no origin to ask. The setting stops at 20 years.
LASTING = {"URL_TTL": "7000d"}
CLOSED = {"API_KEYS": cases.KEY}


def write_store(program: Path, release: Path, ids: dict[str, str]) -> str:
    """Has the program fill a store, and gives the URL that the store has links for."""
    folder = release / "inputs"
    with (
        origin(folder) as origin_port,
        service(program, release / "store", LOOPBACK | LASTING) as port,
    ):
        url = f"http://localhost:{origin_port}/tiny.wav"
        links = [
            cases.http(f"GET /v1/peaks?url={url}"),
            cases.http(f"GET /v1/peaks?cacheKey=episode&url={url}%3Fsig=old"),
        ]
        for case in cases.filling(ids) + links:
            answer = request(case, port, folder)
            if answer["status"] >= 300:
                sys.exit(f"{case} failed: {answer}")
    (release / "store/v1/lock").unlink()
    return url


def write_scenario(path: Path, scenario: dict[str, Any], program: Path) -> None:
    """Writes the scenario's settings on the first line, and then a case with its answer a line."""
    answers = replay(scenario, program, path.parent)
    lines = [without(["cases"], scenario)] + [
        {**case, "answer": without(case.get("varies", []), answer)}
        for case, answer in zip(scenario["cases"], answers, strict=True)
    ]
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def record(program: Path, release: Path) -> None:
    folder = release / "inputs"
    folder.mkdir(parents=True)
    sample_files.write_all(folder)
    ids = {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in folder.iterdir()}
    url = write_store(program, release, ids)

    def output(line: str) -> str:
        answer = command({"command": shlex.split(line)}, program, folder, CLOSED)
        return str(answer["text"]).strip()

    # The scenarios that start from the store may not fetch from loopback, so a link that is no
    # longer found is refused and nothing connects to the port in its URL.
    for name, settings, starts_from_store, listed in [
        ("views", {}, False, cases.views(ids)),
        ("routes", LOOPBACK, False, cases.routes(ids)),
        ("store", LASTING, True, cases.store(ids, url)),
        ("access", LASTING | CLOSED, True, cases.access(ids, url, output)),
        ("commands", {}, False, cases.commands()),
    ]:
        scenario = {"settings": settings, "startsFromStore": starts_from_store, "cases": listed}
        write_scenario(release / f"{name}.jsonl", scenario, program)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    record(Path(sys.argv[1]).resolve(), Path(__file__).resolve().parent / "releases" / sys.argv[2])
