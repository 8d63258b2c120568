"""What the program embeds, and how much of it a page fetches."""

import gzip
from pathlib import Path

from driver import Open
from servers import Service

FILES = Path(__file__).parents[2] / "Sources" / "WavecrestWeb" / "files"


def test_the_service_serves_every_file(service: Service) -> None:
    for path in FILES.rglob("*"):
        if path.suffix in {".js", ".css", ".svg"}:
            name = str(path.relative_to(FILES))
            served = service.request(f"/{name}")
            # The player's scripts are made smaller, and the other tests run them.
            assert served if name.startswith("player") else served == path.read_bytes(), name


def test_every_built_in_style_has_a_script(show: Open, service: Service) -> None:
    styles, offered = show().get(
        """Promise.all([
            import(`${argument}/player/table.js`).then(({ STYLES }) => Object.keys(STYLES)),
            import(`${argument}/playground/table.js`).then(({ FIELDS }) => Object.keys(FIELDS)),
        ])""",
        service.url,
    )
    assert "mirroredBars" in styles
    assert styles == offered


def test_the_player_has_the_services_limits(show: Open) -> None:
    player = show('waveform-style="wave" frequency="500"')
    assert player.get("p.error") is None
    player.get("p.setAttribute('frequency', '501')")
    assert "a number from 0 to 500" in player.get("p.error.message")


def test_plain_playback_takes_at_most_20_kb(show: Open, service: Service) -> None:
    player = show('controls="all"')
    player.button("Play").click()
    player.until("p.currentTime > 0")
    player.click(0.5)
    player.ready()
    fetched = player.get("performance.getEntriesByType('resource').map((entry) => entry.name)")
    modules = [url.removeprefix(service.url) for url in fetched if url.endswith(".js")]
    assert {"/player.js", "/player/controller.js", "/player/features/tip.js"} <= set(modules)
    assert sum(len(gzip.compress(service.request(path), 6)) for path in modules) <= 20_000
