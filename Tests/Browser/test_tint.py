"""Colour by frequency in the player."""

import pytest
import sounds
from driver import Open, wait
from servers import Service

BLUE, GREEN, RED = [0, 0, 255, 255], [0, 255, 0, 255], [255, 0, 0, 255]


@pytest.mark.parametrize("tint", ["bands", "spectrum"])
def test_each_tone_has_its_colour_at_any_zoom(visit: Open, service: Service, tint: str) -> None:
    audio = service.store(sounds.bands())["id"]
    player = visit(
        f"""<wavecrest-player audio-id="{audio}" tint="{tint}" band-colors="00f,0f0,f00" time="9"
            count="9" spacing="0" controls="none"></wavecrest-player>"""
    ).ready()

    def shows(*colors: list[int]) -> None:
        wait(player.page, lambda: [player.pixel(x) for x in (1 / 6, 1 / 2, 5 / 6)] == list(colors))

    shows(BLUE, GREEN, RED)
    player.get("p.viewport = {start: 5, end: 8}")
    shows(GREEN, RED, RED)
    player.get("p.currentTime = 7")
    wait(player.page, lambda: 0 < player.pixel(5 / 6)[3] < 160, "the unplayed side to fade")
    assert player.pixel(1 / 6) == GREEN
