"""Mouse, touch and keyboard."""

import pytest
from driver import Open, assert_accessible
from playwright.sync_api import expect
from pytest import approx

TALL_PAGE = "<p>Text</p>" * 200


@pytest.mark.parametrize(("attributes", "time"), [("", 25), ('direction="rtl"', 75)])
def test_a_press_seeks(show: Open, attributes: str, time: float) -> None:
    player = show(attributes)
    player.click(0.25)
    assert player.get("p.media.currentTime") == approx(time, abs=0.2)


def test_a_ring_seeks_by_angle(show: Open) -> None:
    player = show('waveform-style="circular" height="300"')
    x, y = player.at(0.5)
    for (dx, dy), time in {(100, 0): 25, (0, 100): 50, (-100, -100): 87.5}.items():
        player.page.mouse.click(x + dx, y + dy)
        assert player.time == approx(time, abs=0.3)


def test_a_drag_holds_the_playhead_and_grows_the_bars(show: Open) -> None:
    player = show()
    player.spy()
    player.get("p.play()")
    player.drag(0.1, 0.6, release=False)
    player.until("seen.growth === 1.12")
    behind = player.get("p.media.currentTime")
    player.until(f"p.media.currentTime > {behind + 0.2}")
    assert player.get("seen.progress") == approx(0.6, abs=0.002)
    assert (len(player.events("scrubstart")), player.events("scrubend")) == (1, [])
    player.page.mouse.up()
    assert player.events("scrubend") == [{"time": approx(60, abs=0.2)}]
    player.until("seen.growth === 1 && p.currentTime > 60.2")


def test_reduced_motion_keeps_the_bars_still(show: Open) -> None:
    player = show(reduced_motion="reduce")
    player.spy()
    player.drag(0.1, 0.6, release=False)
    player.frames(5)
    assert player.get("[seen.growth, seen.progress]") == [1, approx(0.6, abs=0.002)]


@pytest.mark.parametrize("attributes", ["", 'zoom="in-scroll-view"'])
def test_a_finger_seeks_across_and_scrolls_down(show: Open, attributes: str) -> None:
    player = show(f'{attributes} height="300"', TALL_PAGE, has_touch=True)
    player.page.touchscreen.tap(*player.at(0.1))
    assert player.time == approx(10, abs=0.2)
    player.touch((player.at(0.2), player.at(0.7, 0.6)))
    assert player.time == approx(70, abs=0.2)
    player.touch((player.at(0.3, 0.9), player.at(0.31, 0.1)))
    player.until("scrollY > 50")
    assert player.time == approx(70, abs=0.2)


def test_an_editor_keeps_every_drag(show: Open) -> None:
    player = show('zoom="editor" height="300"', TALL_PAGE, has_touch=True)
    player.touch((player.at(0.3, 0.9), player.at(0.31, 0.1)))
    assert (player.time, player.get("scrollY")) == (approx(31, abs=0.2), 0)


def test_the_keyboard_moves_a_slider(show: Open) -> None:
    player = show('label="Episode 1" controls="all"')
    expect(player.slider).to_have_accessible_name("Episode 1")
    keys = {"ArrowRight": "0:05", "ArrowUp": "0:10", "ArrowLeft": "0:05", "End": "1:40"}
    for key, reading in {**keys, "ArrowDown": "1:35", "Home": "0:00"}.items():
        player.slider.press(key)
        expect(player.slider).to_have_attribute("aria-valuetext", f"{reading} of 1:40")
    player.slider.press("Space")
    player.until("p.currentTime > 0")
    player.slider.press("Space")
    expect(player.button("Play")).to_be_visible()
    assert_accessible(player.page)


def test_arrows_follow_the_direction_and_hours_are_read(visit: Open) -> None:
    attributes = 'amplitudes="[1,0.5]" duration="2:00:00" direction="rtl"'
    player = visit(f"<wavecrest-player {attributes}></wavecrest-player>").ready()
    player.slider.press("ArrowLeft")
    expect(player.slider).to_have_attribute("aria-valuetext", "0:15 of 2:00:00")


def test_span_pads_shorter_audio_with_silence_that_is_not_played(show: Open) -> None:
    player = show('span="200" count="10"')
    assert [bool(player.pixel(across, 0.4)[3]) for across in (0.25, 0.75)] == [True, False]
    player.click(0.9)
    assert player.time == 100
