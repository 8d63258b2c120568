import hashlib
import re
import threading

import pytest
import sounds
from driver import Open, assert_accessible, wait
from playwright.sync_api import expect
from servers import File, Service, Site

WAV = {"Content-Type": "audio/wav"}


def markup(attributes: str) -> str:
    return f"<wavecrest-player {attributes}></wavecrest-player>"


def test_two_lines_show_a_waveform_and_play(visit: Open, site: Site) -> None:
    url = site.put(File(sounds.tone(20), WAV))
    player = visit(markup(f'src="{url.removeprefix(site.url)}"')).ready()
    assert [event["state"] for event in player.events("statechange")] == ["loading", "loaded"]
    assert player.get("[p.duration, p.media.src]") == [20, ""]
    expect(player.part("duration")).to_have_text("0:20")
    player.button("Play").click()
    expect(player.part("current-time")).not_to_have_text("0:00")
    player.button("Pause").click()
    assert player.get("p.paused")


def test_a_failure_gives_its_reason(visit: Open, site: Site, expected_errors: list[str]) -> None:
    expected_errors.append("status of (404|502)")
    player = visit(markup(f'src="{site.put(File(b"", WAV, status=404))}"'))
    expect(player.element.get_by_role("alert")).to_contain_text("404")
    assert player.get("[p.state, p.error.code]") == ["failed", "fetch-failed"]
    assert len(player.events("error")) == 1
    assert_accessible(player.page)


def test_a_failure_can_be_retried(
    visit: Open, service: Service, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 404")
    audio = sounds.tone(3, hertz=123)
    player = visit(markup(f'audio-id="{hashlib.sha256(audio).hexdigest()}"'))
    player.until("p.error?.code === 'not-found'")
    service.store(audio)
    player.button("Retry").click()
    assert player.ready().get("[p.duration, p.error]") == [3, None]


def test_a_load_shows_no_invented_bars_and_no_button(visit: Open, site: Site) -> None:
    gate = threading.Event()
    player = visit(markup('count="4"'))
    player.spy()
    # Half of this is too little to decode.
    player.get("p.src = argument", site.put(File(sounds.tone(0.5), WAV, gate=gate)))
    expect(player.part("message")).to_contain_text("Fetching")
    expect(player.part("action")).to_be_hidden()
    wait(player.page, lambda: player.get("seen.levels") == [0, 0, 0, 0])
    assert_accessible(player.page)
    player.get("p.cancel()")
    assert player.get("p.state") == "idle"
    gate.set()
    player.button("Retry").click()
    assert player.ready().get("p.duration") == 0.5


def test_the_waveform_fills_in_from_the_left(visit: Open, site: Site) -> None:
    gate = threading.Event()
    player = visit(markup('count="4"'))
    player.spy()
    player.get("p.src = argument", site.put(File(sounds.tone(40), WAV, gate=gate)))
    wait(player.page, lambda: player.get("seen.levels?.map(Math.round)") == [1, 1, 0, 0])
    expect(player.part("duration")).to_have_text(re.compile("0:39|0:40"))
    expect(player.part("status")).to_be_hidden()
    assert player.get("p.state") == "loading"
    gate.set()
    wait(player.page, lambda: player.get("seen.levels.map(Math.round)") == [1, 1, 1, 1])


def test_players_that_wait_leave_connections_for_one_that_is_ready(
    visit: Open, site: Site, audio_id: str
) -> None:
    gate = threading.Event()
    files = [File(sounds.tone(10, hertz=200 + n), WAV, gate=gate) for n in range(9)]
    waiting = "".join(markup(f'src="{site.put(file)}" loading="eager"') for file in files)
    player = visit(markup("") + waiting)
    wait(player.page, lambda: all(file.requested.is_set() for file in files))
    player.get("p.audioId = argument", audio_id)
    assert player.ready().get("p.duration") == 100
    expect(player.page.locator("[state=loading]")).to_have_count(9)
    gate.set()
    expect(player.page.locator("[state=loaded]")).to_have_count(10)


def test_a_live_player_scrolls(visit: Open, site: Site) -> None:
    recording = sounds.wav(64, lambda time: 0.5 if time < 12 else 0.1)
    file = File(recording[: 44 + 2 * 15 * sounds.RATE], WAV)
    player = visit(markup('live last="64" count="4"'))
    player.spy()
    player.get("p.src = argument", site.put(file))
    wait(player.page, lambda: player.get("seen.levels?.map(Math.round)") == [0, 0, 0, 1])
    expect(player.part("duration")).to_have_text("Live")
    file.body = recording
    wait(player.page, lambda: player.get("seen.levels.map(Math.round)") == [1, 0, 0, 0])
    assert_accessible(player.page)


def test_a_new_source_ends_the_old_load(visit: Open, site: Site) -> None:
    slow = File(sounds.tone(9), WAV, gate=threading.Event())
    player = visit(markup(f'src="{site.put(slow)}"'))
    wait(player.page, slow.requested.is_set)
    player.get("p.src = argument", site.put(File(sounds.tone(2), WAV)))
    slow.gate.set()
    assert player.ready().get("p.duration") == 2
    assert player.events("error") == []


def test_amplitudes_need_no_request(visit: Open) -> None:
    player = visit(markup('amplitudes="[0.2, 1, 0.5]" duration="1:05"')).ready()
    expect(player.part("duration")).to_have_text("1:05")
    expect(player.button("Play")).to_be_hidden()
    assert not player.get("performance.getEntries().some(({name}) => name.includes('/v1/'))")


def test_a_long_list_loads_only_what_is_near(visit: Open, audio_id: str) -> None:
    first = visit(markup(f'audio-id="{audio_id}"') * 200).ready()
    players = first.page.locator("wavecrest-player")
    expect(players.last).to_have_attribute("state", "idle")
    players.last.scroll_into_view_if_needed()
    expect(players.last).to_have_attribute("state", "loaded")
    assert first.page.locator("[state=idle]").count() > 140
    first.until("p.shadowRoot.querySelector('canvas').width === 0")


@pytest.mark.parametrize(
    ("attribute", "remedy"),
    [
        ('waveform-style="bar"', "one of mirroredBars, bars"),
        ('count="-3"', "a whole number from 1"),
        ('color="blurple"', "a colour such as"),
        ('markers="[{}]"', "a JSON list of markers"),
        ('start="soon"', "a time such as"),
    ],
)
def test_a_bad_attribute_is_named(visit: Open, attribute: str, remedy: str) -> None:
    name = attribute.split("=")[0]
    player = visit(markup(f'audio-id="demo" {attribute}'))
    expect(player.part("message")).to_contain_text(f"The {name} attribute must be {remedy}")
    player.get("p.removeAttribute(argument)", name)
    expect(player.ready().part("message")).to_be_hidden()


def test_sound_that_will_not_play_is_reported(
    show: Open, site: Site, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 404")
    file = File(sounds.tone(20), WAV, status=404)
    player = show(f'controls="all" src="{site.put(file)}"')
    player.button("Play").click()
    expect(player.part("message")).to_have_text("The sound could not be played.")
    file.status = 200
    player.button("Play").click()
    player.until("p.currentTime > 0 && !p.error")
