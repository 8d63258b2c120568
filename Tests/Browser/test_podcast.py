"""What a podcast's listener gets: extended controls, chapters, the tip and the lock screen."""

from collections.abc import Callable
from itertools import combinations

import pytest
import sounds
from driver import Open, Player, assert_accessible
from playwright.sync_api import Page, expect
from pytest import approx
from servers import File, Service, Site

TITLE = "Rooms <b>& halls</b>"
# A page cannot call the lock screen's handlers, so this keeps them as they are set.
KEEP_HANDLERS = """void (window.handlers = {},
    navigator.mediaSession.setActionHandler = (action, handler) => (handlers[action] = handler))"""


@pytest.fixture(scope="session")
def episode(service: Service) -> str:
    return service.store(sounds.episode())["id"]


def markup(audio_id: str, attributes: str) -> str:
    return f'<wavecrest-player audio-id="{audio_id}" {attributes}></wavecrest-player>'


@pytest.fixture
def podcast(visit: Open, episode: str) -> Player:
    player = visit(markup(episode, 'controls="extended" chapters')).ready()
    expect(player.part("title")).to_have_text(TITLE)
    return player


def test_the_extended_controls_work(podcast: Player) -> None:
    podcast.button("Forward 30 seconds").click()
    podcast.button("Back 15 seconds").click()
    assert podcast.time == approx(15)
    podcast.element.get_by_label("Chapter", exact=True).select_option(index=2)
    assert podcast.time == approx(60)
    expect(podcast.part("current")).to_have_text("Interview")
    assert podcast.events("chapterchange")[-1]["index"] == 2
    podcast.element.get_by_label("Speed").select_option(label="1.5×")  # noqa: RUF001
    podcast.element.get_by_label("Volume").fill("40")
    podcast.button("Mute").click()
    podcast.button("Play").click()
    podcast.until("p.currentTime > 60")
    assert podcast.get("[p.playbackRate, p.volume, p.muted]") == [1.5, 0.4, True]
    assert_accessible(podcast.page)


@pytest.mark.parametrize("width", [280, 375, 900])
def test_the_controls_fit_and_do_not_overlap(podcast: Player, width: int) -> None:
    podcast.get("p.style.width = `${argument}px`", width)
    podcast.frames()
    outer, *boxes = podcast.get("""[p, ...p.shadowRoot.querySelectorAll("[part=frame] > *")]
        .map((part) => part.getBoundingClientRect().toJSON()).filter((box) => box.width)""")
    assert len(boxes) == 10
    for box in boxes:
        assert box["right"] <= outer["right"] and box["bottom"] <= outer["bottom"]
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        assert across <= 0 or min(a["bottom"], b["bottom"]) <= max(a["top"], b["top"])


def test_the_tip_has_the_time_and_the_pages_chapter(show: Open) -> None:
    player = show(
        """chapters='[{"start": "0:50", "title": "Two"}, {"start": 0, "title": "One"}]'"""
    )
    expect(player.part("chapter")).to_have_text(["One", "Two"])
    player.page.mouse.move(*player.at(0.755))
    expect(player.part("tip")).to_have_text("1:15 Two")
    player.page.mouse.move(0, 0)
    expect(player.part("tip")).to_be_hidden()


def test_the_tip_shows_under_a_finger_that_rests(show: Open) -> None:
    player = show(has_touch=True)
    x, y = player.at(0.255)
    session = player.page.context.new_cdp_session(player.page)
    for kind, points, expected in ("touchStart", [{"x": x, "y": y}], 1), ("touchEnd", [], 0):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(player.element.locator("[part=tip]:visible", has_text="0:25")).to_have_count(
            expected
        )


def test_the_lock_screen_shows_and_drives_the_player(podcast: Player) -> None:
    podcast.get(KEEP_HANDLERS)
    podcast.button("Play").click()
    assert podcast.until("navigator.mediaSession.metadata?.artist") == "The Show"
    assert podcast.get("navigator.mediaSession.metadata.title") == TITLE
    podcast.get("handlers.pause()")
    steps = {"nexttrack()": 20, "seekforward({})": 50, "previoustrack()": 20}
    for action, time in {**steps, "seekto({seekTime: 70})": 70, "seekbackward({})": 55}.items():
        podcast.get(f"handlers.{action}")
        assert podcast.time == approx(time, abs=0.01), action
    podcast.get("p.remove()")
    assert podcast.page.evaluate("navigator.mediaSession.metadata") is None


def test_only_exclusive_players_pause_each_other(visit: Open, audio_id: str) -> None:
    kinds = ["", "exclusive", "", 'controls="extended"']
    page = visit("".join(markup(audio_id, kind) for kind in kinds)).page
    players = [Player(page, element) for element in page.locator("wavecrest-player").all()]
    for player in players:
        player.ready().button("Play").click()
        player.until("p.currentTime > 0")
    assert [player.get("p.paused") for player in players] == [False, True, False, False]


def test_a_listener_gets_a_seek_bar_if_only_the_waveform_fails(
    visit: Open, closed: Service, site: Site, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 401")
    url = site.put(File(sounds.tone(20), {"Content-Type": "audio/wav"}))
    player = visit(f'<wavecrest-player src="{url}"></wavecrest-player>', closed)
    expect(player.part("duration")).to_have_text("0:20")
    expect(player.part("status")).to_be_hidden()
    [error] = player.events("error")
    assert any(error["message"] in said.text for said in player.page.console_messages())
    player.click(0.5)
    player.button("Play").click()
    player.until("p.currentTime > 10.1")
    assert_accessible(player.page)


def test_embed_shows_the_title_and_starts_at_the_time_in_its_address(
    new_page: Callable[..., Page], service: Service, episode: str
) -> None:
    page = new_page(viewport={"width": 375, "height": 120})
    page.goto(f"{service.url}/v1/audio/{episode}/embed#t=1:05")
    player = Player(page).ready()
    expect(page.get_by_role("heading")).to_have_text(TITLE)
    assert player.time == approx(65)
    for time, seconds in [("1m30s", 90), ("1m", 60), ("0.01h", 36), ("2500ms", 2.5)]:
        page.evaluate(f"location.hash = 't={time}'")
        player.until(f"p.currentTime === {seconds}")


def test_embed_is_clear_on_a_dark_page(
    new_page: Callable[..., Page], service: Service, site: Site
) -> None:
    html = f"""<html style="color-scheme: dark; background: teal"><body style="margin: 0">
        <iframe src="{service.url}/v1/audio/demo/embed" style="border: 0"></iframe>"""
    # An emulated scheme would override the one that the page hands to its frame.
    page = new_page(color_scheme="null")
    page.goto(site.put(File(html.encode(), {"Content-Type": "text/html"})))
    Player(page, page.frame_locator("iframe").locator("wavecrest-player")).ready()
    inside, outside = (
        page.screenshot(clip={"x": x, "y": 0, "width": 2, "height": 2}) for x in (0, 500)
    )
    assert inside == outside
