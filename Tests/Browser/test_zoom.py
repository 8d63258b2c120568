import json

from driver import Open, Player, assert_accessible, wait
from playwright.sync_api import expect
from pytest import approx
from servers import Service


def test_ctrl_wheel_zooms_about_the_pointer(show: Open) -> None:
    player = show("zoom")
    player.page.mouse.move(*player.at(0.25))
    player.page.mouse.wheel(0, -100)
    player.frames()
    assert player.viewport == (0, 100)
    player.page.keyboard.down("Control")
    player.page.mouse.wheel(0, -100)
    player.until("p.viewport.end < 100")
    start, end = player.viewport
    assert start + (end - start) / 4 == approx(25, abs=0.1)


def pinch_to_double(player: Player) -> None:
    player.touch((player.at(0.4), player.at(0.3)), (player.at(0.6), player.at(0.7)))


def test_a_pinch_zooms_without_seeking(show: Open) -> None:
    for preset in ["editor", "in-scroll-view"]:
        player = show(f'zoom="{preset}"', has_touch=True)
        pinch_to_double(player)
        assert player.viewport == approx((25, 75), abs=0.5)
        assert player.time == 0


def test_zoom_is_off_unless_asked_for(show: Open) -> None:
    player = show("pan-when-zoomed", has_touch=True)
    player.slider.press("+")
    pinch_to_double(player)
    assert player.viewport == (0, 100)


def test_a_script_moves_the_viewport_within_the_limits(show: Open) -> None:
    player = show()
    steps = {
        "p.zoomBy(4, 0)": (0, 25),
        "p.panBy(10)": (10, 35),
        "p.panBy(1000)": (75, 100),
        "p.zoomBy(1000, 1)": (98, 100),
        "p.zoomBy(NaN)": (98, 100),
        "p.setAttribute('max-zoom', 1e6), p.zoomBy(1000, 0)": (98, 98.25),
        "p.setAttribute('min-visible', 1)": (98, 99),
        "p.viewport = {start: 20, end: 30}": (20, 30),
        "p.resetZoom()": (0, 100),
    }
    for script, viewport in steps.items():
        player.get(script)
        assert player.viewport == approx(viewport), script
    assert len(player.events("viewportchange")) == len(steps) - 1


def test_finer_peaks_are_fetched(show: Open, service: Service, audio_id: str) -> None:
    player = show('count="200"')
    player.spy()
    player.get("p.viewport = {start: 20, end: 24}")
    exact = json.loads(service.request(f"/v1/audio/{audio_id}/peaks?start=20&end=24"))
    wait(player.page, lambda: player.get("seen.levels") == approx(exact["amplitudes"], abs=0.002))


def test_a_drag_seeks_or_pans(show: Open) -> None:
    player = show("zoom")
    player.get("p.viewport = {start: 40, end: 60}")
    player.drag(0.75, 0.25)
    assert (player.time, player.viewport) == (approx(45, abs=0.1), (40, 60))
    player.get("p.toggleAttribute('pan-when-zoomed')")
    player.drag(0.75, 0.25)
    assert (player.time, player.viewport) == (approx(45, abs=0.1), approx((50, 70)))


def test_a_double_tap_resets_and_its_first_tap_seeks(show: Open) -> None:
    player = show("zoom")
    player.get("p.viewport = {start: 40, end: 60}")
    x, y = player.at(0.25)
    session = player.page.context.new_cdp_session(player.page)
    now = player.get("Date.now() / 1000")
    # Stamped, so that a slow machine does not pull the taps apart.
    for index, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": now + index / 20}
        session.send("Input.dispatchMouseEvent", {**event, "clickCount": 1})
    assert (player.time, player.viewport) == (approx(45, abs=0.1), (0, 100))


def test_keys_zoom_and_the_view_follows_the_playhead(show: Open) -> None:
    player = show("zoom")
    for key in "+++-":
        player.slider.press(key)
    assert player.viewport == (0, 25)
    player.get("p.currentTime = 24.5, p.play()")
    player.until("p.viewport.start > 20")
    player.slider.press("Space")
    player.slider.press("End")
    player.until("p.viewport.end === 100")
    player.slider.press("0")
    assert player.viewport == (0, 100)


def test_hours_zoom_to_seconds_with_a_fine_clock_and_a_playhead_line(visit: Open) -> None:
    attributes = 'amplitudes="[0.1]" normalize="false" duration="3:00:00" time="1:00:01"'
    player = visit(f"<wavecrest-player {attributes}></wavecrest-player>").ready()
    player.get("p.viewport = {start: 3600, end: 3600.001}")
    assert player.viewport == (3600, 3602)
    player.ready().slider.press("ArrowRight")
    expect(player.part("current-time")).to_have_text("1:00:01.1")
    wait(player.page, lambda: player.pixel(0.55, 0.02)[3], "the line")
    assert not player.pixel(0.6, 0.02)[3]


def test_a_selection_is_played_once_or_in_a_loop(show: Open) -> None:
    player = show('controls="all" selectable selection="20-20.4"')
    player.button("Play selection").click()
    player.until("p.paused && Math.abs(p.currentTime - 20.4) < 0.01")
    player.get("void (events.length = 0)")
    player.button("Loop selection").click()
    wait(player.page, lambda: len(player.events("seeked")) >= 3, "two rounds")
    expect(player.button("Loop selection")).to_have_attribute("aria-pressed", "true")
    assert_accessible(player.page)
    player.get("p.selection = null")
    player.until("p.currentTime > 20.6")
