"""The player and the service, given the same levels, draw the same picture."""

import json
import math
import re
from typing import Any
from urllib.parse import urlencode

import pytest
from driver import Open, Player, wait
from servers import Service

LEVELS = [
    round(abs(math.sin(i * 0.037) * math.cos(i * 0.31)) * (i % 97 > 5), 4) for i in range(600)
]
MARKERS = [
    {"time": 0, "color": "f59e0b", "label": "Start"},
    {"time": 12, "color": "navy", "label": "Intro"},
    {"time": 13, "color": "red", "label": "A label that is in the way"},
    {"time": 48, "duration": 22, "color": "green", "label": "Verse"},
    {"time": 99, "color": "purple", "label": "End"},
]
# Opaque colours that are far apart, so that a misplaced edge or a wrong colour stands out.
COMMON = {"width": 601, "height": 120, "time": 41.3, "color": "00f", "unplayedColor": "f00"}

# Spots that differ by more than smoothing and hinting explain: about half a point each way.
COUNT_DIFFERENCES = """async (canvas, svg) => {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    await image.decode();
    const { width, height } = canvas;
    const [ours, theirs] = [canvas, image].map((source) => {
        const pen = new OffscreenCanvas(width, height).getContext("2d");
        pen.fillStyle = "white";
        pen.fillRect(0, 0, width, height);
        pen.drawImage(source, 0, 0, width, height);
        return pen.getImageData(0, 0, width, height).data;
    });
    const differs = (i) => Math.abs(ours[i] - theirs[i]) > 100;
    const spot = width > image.width ? [4, 4 * width, 4 * width + 4] : [];
    let count = 0;
    for (let i = 0; i < ours.length; i++) {
        if (differs(i) && spot.every((step) => differs(i + step))) count++;
    }
    return count;
}"""


def options(text: str) -> dict[str, Any]:
    style, *rest = text.split()
    return {**COMMON, "style": style, **dict(pair.split("=") for pair in rest)}


def draw(player: Player, given: dict[str, Any]) -> None:
    """Puts a new player with these options in the place of the old one."""
    attributes = {re.sub("([A-Z])", r"-\1", name).lower(): given[name] for name in given}
    attributes["waveform-style"] = attributes.pop("style")
    if "markers" in given:
        attributes["markers"] = json.dumps(MARKERS)
    player.element.evaluate(
        """(old, attributes) => {
            const made = document.createElement(old.localName);
            for (const pair of Object.entries(attributes)) made.setAttribute(...pair);
            old.replaceWith(made);
        }""",
        {**attributes, "controls": "none"},
    )
    player.ready()


def query(given: dict[str, Any]) -> str:
    pairs = [pair for pair in given.items() if pair[0] != "markers"]
    for marker in MARKERS if "markers" in given else []:
        end = f"-{marker['time'] + marker['duration']}" if "duration" in marker else ""
        pairs.append(("marker", f"{marker['time']}{end},{marker['color']},{marker['label']}"))
    return urlencode(pairs)


def differences(player: Player, svg: bytes) -> int:
    return player.part("canvas").evaluate(COUNT_DIFFERENCES, svg.decode())


@pytest.fixture
def player(visit: Open) -> Player:
    markup = "<wavecrest-player></wavecrest-player>"
    return visit(markup, device_scale_factor=3, reduced_motion="reduce")


def compare_precomputed(player: Player, service: Service, ours: str, theirs: str) -> int:
    draw(
        player,
        {**options(ours), "amplitudes": json.dumps(LEVELS), "duration": 100, **columns(ours)},
    )
    body = json.dumps({"amplitudes": LEVELS, "duration": 100}).encode()
    return differences(player, service.request(f"/v1/waveform.svg?{query(options(theirs))}", body))


def columns(case: str) -> dict[str, int]:
    """An SVG in the classic style has one column for each point."""
    return {"dpr": 1} if case.startswith("classic") else {}


STYLES = """
    mirroredBars
    mirroredBars width=250 height=33
    mirroredBars count=37 spacing=5 cornerRadius=9
    mirroredBars count=900
    bars width=806
    bars barWidth=7
    bars barWidth=4 count=31 scale=db floor=-30
    bars count=1 normalize=false
    dancingBars
    dancingBars barWidth=9
    scrubber
    scrubber barWidth=9 spacing=3 resample=peak direction=rtl
    dots
    dots width=600 count=40 dotSize=12 spacing=6
    line
    line count=17 thickness=9 color=00f,0f0,transparent
    circular height=300
    circular height=250 count=20 barWidth=9 innerRadius=0.2 color=00f,0f0
    classic
    wave
    wave width=90 height=24
    wave layers=3 layerOffset=9 layerPhase=1 color=00f,000 fade=true thickness=8
    wave envelope=none frequency=9 phase=2 period=3 strength=20
"""
EXTRAS = """
    mirroredBars movement=reactive
    line movement=combined boost=3
    scrubber movement=idle
    bars start=20 end=70 count=50 axis=true
    bars markers=all selection=20-30 axis=true
    dots markers=all selection=20-30 axis=true direction=rtl
    circular height=300 markers=all selection=20-30
"""
MEASURED = """
    mirroredBars count=40
    bars measure=peak channels=split height=200
    scrubber start=31 end=47
    mirroredBars start=38 end=43 normalize=file
    classic channels=split
    circular channels=split height=300 color=f00,00f unplayedColor=0f0,000
    mirroredBars count=25 contrast=auto
    bars span=50 count=40
    classic start=41.29 end=41.295
"""


def cases(table: str) -> list[str]:
    return [line.strip() for line in table.strip().splitlines()]


@pytest.mark.parametrize("table", [STYLES, EXTRAS], ids=["styles", "extras"])
def test_the_same_levels_give_the_same_picture(
    player: Player, service: Service, table: str
) -> None:
    counts = {case: compare_precomputed(player, service, case, case) for case in cases(table)}
    assert {case: count for case, count in counts.items() if count} == {}


def test_the_comparison_sees_half_a_point(player: Player, service: Service) -> None:
    assert compare_precomputed(player, service, "dots dotSize=4", "dots dotSize=5") > 100


def test_the_same_audio_gives_the_same_picture(
    player: Player, service: Service, audio_id: str
) -> None:
    for case in cases(MEASURED):
        svg = service.request(f"/v1/audio/{audio_id}/waveform.svg?{query(options(case))}")
        draw(player, {**options(case), "audioId": audio_id, **columns(case)})
        # Levels travel with five digits, which may round a bar the other way.
        wait(player.page, lambda svg=svg: differences(player, svg) < 60, case)
