"""Requests to the service, and the audio that the tests give it."""

import functools
import json
import os
import subprocess
import tempfile
import time
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from servers import DIRECT, PATIENCE

# Noise whose level swells every seven seconds, so that no two stretches are alike.
SWELLS = "anoisesrc=r=48000:seed=1:d={},volume='0.3+0.25*sin(t*0.9)':eval=frame"


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, words)], check=True)


@functools.cache
def sound(name, *recipe, seconds=70):
    with tempfile.TemporaryDirectory() as folder:
        ffmpeg("-f", "lavfi", "-i", SWELLS.format(seconds), *recipe, path := Path(folder, name))
        return path.read_bytes()


def until(find):
    """What `find` gives, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


@dataclass
class Reply:
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, url):
        self.url = url

    def open(self, view, body=None, headers=None, **query):
        target = f"{self.url}/v1/{view}?{urllib.parse.urlencode(query)}"
        try:
            return DIRECT.open(
                urllib.request.Request(target, body, headers or {}), timeout=PATIENCE
            )
        except urllib.error.HTTPError as error:
            return error

    def get(self, view, body=None, headers=None, **query):
        with self.open(view, body, headers, **query) as reply:
            return Reply(reply.status, dict(reply.headers), reply.read())

    def peaks(self, url, **query):
        return self.get("peaks", url=url, **query).json

    def when(self, url, condition, **query):
        """The first peaks that meet the condition, asked for again and again."""

        def find():
            peaks = self.peaks(url, wait=0, **query)
            assert "code" not in peaks, peaks
            return condition(peaks) and peaks

        return until(find)

    def events(self, **query):
        with self.open("peaks.events", **query) as reply:
            name = None
            for line in reply:
                if line.startswith(b"event:"):
                    name = line[6:].strip().decode()
                elif line.startswith(b"data:"):
                    yield name, json.loads(line[5:])


def command(*words, stdin=None):
    result = subprocess.run(
        [os.environ["WAVECREST"], *map(str, words)],
        input=stdin,
        capture_output=True,
        env={"PATH": os.environ["PATH"]},
        check=False,
    )
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def from_disk(audio, *flags):
    """The peaks of the same bytes as a file, for comparison."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(audio)
        file.flush()
        return command("peaks", file.name, *flags)
