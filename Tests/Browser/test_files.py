"""What the program embeds, and how much of it a page fetches."""

import gzip
import re
from pathlib import Path

from driver import Open
from servers import Service

TARGET = Path(__file__).parents[2] / "Sources" / "WavecrestWeb"
FILES = TARGET / "files"
FOR_THE_TYPE_CHECKER = {"tsconfig.json", "types.d.ts"}


def test_the_c_list_names_every_file_once() -> None:
    source = (TARGET / "web_files.c").read_text()
    listed = re.findall(r'\{"(.+)", .*\n#embed "files/\1" suffix\(, 0\)', source)
    on_disk = {str(path.relative_to(FILES)) for path in FILES.rglob("*") if path.is_file()}
    assert sorted(listed) == sorted(on_disk - FOR_THE_TYPE_CHECKER)


def test_the_service_serves_the_files_less_their_doc_comments(service: Service) -> None:
    for path in FILES.rglob("*"):
        if path.suffix in {".js", ".css", ".svg"}:
            text = re.sub(
                rb"(?s)/\*\*.*?\*/", lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes()
            )
            assert service.request(f"/{path.relative_to(FILES)}") == text, path


def test_plain_playback_takes_at_most_20_kb(show: Open, service: Service) -> None:
    player = show('controls="all"')
    player.button("Play").click()
    player.until("p.currentTime > 0")
    fetched = player.get("performance.getEntriesByType('resource').map((entry) => entry.name)")
    modules = [url.removeprefix(service.url) for url in fetched if url.endswith(".js")]
    assert "/player.js" in modules and "/player/stage.js" in modules
    assert sum(len(gzip.compress(service.request(path), 6)) for path in modules) <= 20_000
