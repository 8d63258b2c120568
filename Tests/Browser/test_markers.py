"""Markers and the selection."""

import html
import json

from driver import Open, Player, assert_accessible
from playwright.sync_api import expect
from pytest import approx

MARKERS = [
    {"time": 12, "label": "Intro"},
    {"time": 14, "label": "Cue", "color": "f00"},
    {"time": 48, "duration": 22, "label": "Verse", "color": "orange"},
    {"time": 60, "label": "Inside"},
]


def attribute(markers: list[dict]) -> str:
    return f'markers="{html.escape(json.dumps(markers))}"'


def tapped(player: Player) -> list[str]:
    return [event["marker"]["label"] for event in player.events("marker")]


def test_a_tap_picks_the_nearest_marker(show: Open) -> None:
    player = show(attribute(MARKERS))
    # A second is 8 points wide.
    for time, lands in {12.5: 12, 13.5: 14, 15.5: 14, 16: 16, 55: 55, 61: 60, 90: 90}.items():
        player.click(time / 100)
        assert player.time == approx(lands, abs=0.01)
    assert tapped(player) == ["Intro", "Cue", "Cue", "Verse", "Inside"]


def test_a_drag_seeks_and_a_page_may_refuse_the_jump(show: Open) -> None:
    player = show(attribute(MARKERS))
    player.drag(0.12, 0.12 + 6 / 800)
    assert (tapped(player), player.time) == ([], approx(12.75))
    player.get("p.addEventListener('marker', (event) => event.preventDefault())")
    player.click(0.6)
    assert (tapped(player), player.time) == (["Inside"], approx(12.75))


def test_a_ring_measures_nearness_along_the_arc(show: Open) -> None:
    markers = attribute([{"time": 0, "label": "Top"}])
    player = show(f'{markers} waveform-style="circular" height="300"')
    x, y = player.at(0.5)
    player.page.mouse.click(x - 30, y - 110)
    assert tapped(player) == []
    player.page.mouse.click(x - 8, y - 110)
    assert tapped(player) == ["Top"]


def test_markers_take_focus_and_are_read(show: Open) -> None:
    player = show(attribute(MARKERS))
    player.get("p.viewport = {start: 0, end: 20}")
    player.slider.press("Tab")
    expect(player.button("Intro, at 0:12")).to_be_focused()
    for key in ["Tab", "Tab", "Enter"]:
        player.page.keyboard.press(key)
    expect(player.button("Verse, 0:48 to 1:10")).to_be_focused()
    start, end = player.viewport
    assert (tapped(player), player.time) == (["Verse"], 48)
    assert start <= 48 < end
    assert_accessible(player.page)
    player.get("p.markers = null")
    expect(player.part("marker")).to_have_count(0)


def test_crowded_labels_leave_the_lower_half_clear(show: Open) -> None:
    player = show(attribute([{"time": 50, "duration": 1, "label": "m" * 20, "color": "f00"}] * 4))
    # In the padding of the tags, which are 208 points wide and lie in rows of 16.
    tags = [player.pixel(302 / 800, (7 + 16 * row) / 64) == [255, 0, 0, 255] for row in range(4)]
    assert tags == [True, True, False, False]


def test_hostile_text_stays_text(show: Open) -> None:
    text = "\"'><img src=x onerror=alert(1)></style>&amp;"
    player = show(f'{attribute([{"time": 1, "label": text}])} label="{html.escape(text)}"')
    expect(player.button(f"{text}, at 0:01")).to_be_attached()
    expect(player.slider).to_have_accessible_name(text)
    expect(player.page.locator("img")).to_have_count(0)


def test_a_selection_is_dragged_out_and_its_edges_moved(show: Open) -> None:
    player = show("selectable")
    for drag, (start, end) in {
        (0.5, 0.2): (20, 50),
        (0.505, 0.7): (20, 70),
        (0.2, 0.9): (70, 90),
    }.items():
        player.drag(*drag)
        assert player.get("p.selection") == approx({"start": start, "end": end})
    assert len(player.events("selectionchange")) == 3
    assert player.time == 0
    player.click(0.1)
    assert player.time == approx(10)
    player.slider.press("Escape")
    assert player.get("p.selection") is None
    player.slider.press("Shift+ArrowRight")
    player.slider.press("Shift+ArrowRight")
    assert player.get("p.selection") == approx({"start": 10, "end": 20})
