"""A slow origin on loopback, for the benchmarks of audio that is still arriving."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from rig import FOLDER

FILE_RATE = 5_000_000
BROADCAST_RATE = 16_000


def paced(path: Path, rate: int = FILE_RATE, start: int = 0) -> Iterator[bytes]:
    """A file's bytes at `rate` a second, in 50 blocks a second and with no burst at first."""
    began, sent = time.monotonic(), 0
    with path.open("rb") as file:
        file.seek(start)
        while block := file.read(rate // 50):
            sent += len(block)
            time.sleep(max(0, began + sent / rate - time.monotonic()))
            yield block


class Handler(BaseHTTPRequestHandler):
    """Serves /NAME from the benchmarks' folder.

    /NAME?tag=TEXT ends it with an ID3v1 tag, which makes it another file. /NAME?live=N is a
    broadcast of 128 kbit/s.
    """

    def do_GET(self) -> None:  # noqa: N802
        name, _, query = self.path[1:].partition("?")
        path, is_live = FOLDER / name, query.startswith("live=")
        tag = b"TAG" + query.encode().ljust(125) if query.startswith("tag=") else b""
        size = path.stat().st_size + len(tag)
        asked = re.match(r"bytes=(\d+)-", self.headers.get("Range", ""))
        start = int(asked[1]) if asked else 0
        self.send_response(206 if asked else 200)
        if asked:
            self.send_header("Content-Range", f"bytes {start}-{size - 1}/{size}")
        if is_live:
            self.send_header("icy-name", "Benchmark")
        else:
            self.send_header("Content-Length", str(size - start))
            self.send_header("ETag", '"1"')
        self.end_headers()
        with suppress(ConnectionError):
            for block in paced(path, BROADCAST_RATE if is_live else FILE_RATE, start):
                self.wfile.write(block)
            self.wfile.write(tag)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def slow_origin() -> Iterator[str]:
    ThreadingHTTPServer.request_queue_size = 64
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
