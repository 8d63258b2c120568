"""Servers, clocks and memory probes for the benchmarks."""

import http.client
import os
import re
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("WAVECREST", ROOT / ".build/release/wavecrest"))
FOLDER = ROOT / ".build/benchmark"

Work = Callable[[], object]


def run(*words: object, status: int = 0) -> str:
    """Runs a program, which must exit with `status`, and gives its output."""
    result = subprocess.run([str(word) for word in words], capture_output=True, check=False)
    if result.returncode != status:
        raise RuntimeError(f"{words}: {result.stderr.decode()[-2000:]}")
    return result.stdout.decode(errors="replace")


def seconds(work: Work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


class Median(float):
    """A median that remembers its samples, so that a ratio of two can give its spread."""

    samples: list[float]

    @classmethod
    def of(cls, samples: list[float]) -> "Median":
        median = cls(statistics.median(samples))
        median.samples = samples
        return median


def race(*works: Work, rounds: int = 5, between: Work = lambda: None) -> list[float]:
    """The median seconds of each. They take turns, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            taken.append(seconds(work))
            between()
    return [Median.of(taken) for taken in times]


def resident_megabytes(process: int) -> float:
    """Of a process and its children. Pages that they share count once for each."""
    pages = 0
    for number in (int(name) for name in os.listdir("/proc") if name.isdigit()):
        with suppress(OSError, IndexError):
            fields = Path(f"/proc/{number}/stat").read_text().rpartition(")")[2].split()
            if process in (number, int(fields[1])):
                pages += int(fields[21])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6


def peak_megabytes(process: int, work: Work) -> float:
    """The most that is resident at a time while `work` runs, sampled every 10 ms."""
    thread, peak = threading.Thread(target=work), 0.0
    thread.start()
    while thread.is_alive():
        peak = max(peak, resident_megabytes(process))
        time.sleep(0.01)
    return peak


def command_megabytes(*words: object, status: int = 0) -> float:
    command = [str(word) for word in (PROGRAM, *words)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        peak = peak_megabytes(process.pid, process.wait)
    if process.returncode != status:
        raise RuntimeError(f"{words} failed")
    return peak


class Server:
    """A running `wavecrest serve`."""

    def __init__(self, process: int, port: int, key: str | None = None) -> None:
        self.process, self.port = process, port
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.url = f"http://127.0.0.1:{port}"
        self.connection = http.client.HTTPConnection("127.0.0.1", port, blocksize=1 << 20)

    def send(self, method: str, target: str, body: bytes | Path | None = None) -> bytes:
        if isinstance(body, Path):
            with body.open("rb") as file:
                size = {"Content-Length": str(body.stat().st_size)}
                self.connection.request(method, target, file, size | self.headers)
        else:
            self.connection.request(method, target, body, self.headers)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise RuntimeError(f"{target}: {content.decode()}")
        return content

    def store(self, audio: bytes | Path) -> str:
        """Gives the audio's path."""
        return "/v1/audio/" + self.send("POST", "/v1/audio", audio).split(b'"')[3].decode()


@contextmanager
def serving(*flags: object, store: Path | None = None, key: str | None = None) -> Iterator[Server]:
    """The server's log goes to a file. With a `key` it is closed."""
    with tempfile.TemporaryDirectory(dir=FOLDER) as folder:
        log, words = Path(folder, "log"), ["--port", 0, "--store-dir", store or folder, *flags]
        if "--access-log" not in flags:
            words.append("--no-access-log")
        command = [str(word) for word in (PROGRAM, "serve", *words)]
        keys = {"WAVECREST_API_KEYS": key} if key else {}
        with log.open("w") as errors:
            process = subprocess.Popen(command, stderr=errors, env=os.environ | keys)
        try:
            while not (port := re.search(r"127\.0\.0\.1:(\d+)", log.read_text())):
                if process.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.001)
            yield Server(process.pid, int(port[1]), key)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait()
