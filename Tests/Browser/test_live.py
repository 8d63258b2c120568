"""Levels that follow the sound, and the microphone."""

import math

import sounds
from driver import Open, Player, assert_accessible, wait
from playwright.sync_api import expect
from pytest import approx
from servers import File, Service, Site

RECORDER = "<wavecrest-player recordable></wavecrest-player>"
SINE_RMS = 0.5 / math.sqrt(2)


def test_bands_follow_the_sound(visit: Open, service: Service) -> None:
    audio = service.store(sounds.tone(60, hertz=1000))["id"]
    attributes = f'audio-id="{audio}" waveform-style="dancingBars"'
    player = visit(f"<wavecrest-player {attributes}></wavecrest-player>").ready()
    player.spy()
    player.button("Play").click()
    # 1 kHz lies in band 17 of 32 between 40 Hz and 16 kHz.
    player.until("seen.levels[17] > 0.8 && seen.levels[5] < 0.2 && seen.levels[28] < 0.2")
    assert max(range(32), key=player.get("seen.levels").__getitem__) == 17


def test_the_level_is_heard_not_looked_up(visit: Open, site: Site) -> None:
    url = site.put(File(sounds.tone(60), {}))
    attributes = f'src="{url}" amplitudes="[0]" duration="60" movement="reactive"'
    player = visit(f"<wavecrest-player {attributes}></wavecrest-player>").ready()
    player.spy()
    player.get("p.play()")
    wait(player.page, lambda: player.get("seen.level") == approx(SINE_RMS, abs=0.02))
    player.get("p.pause()")
    player.until("seen.level === 0")


def test_sound_that_may_not_be_analysed_still_plays(
    visit: Open, site: Site, service: Service, expected_errors: list[str]
) -> None:
    expected_errors += ["blocked by CORS policy", "net::ERR_FAILED"]
    audio = service.store(sounds.tone(60))["id"]
    foreign = site.put(File(sounds.tone(60), {})).replace("127.0.0.1", "localhost")
    attributes = f'audio-id="{audio}" src="{foreign}" movement="reactive" time="5"'
    player = visit(f"<wavecrest-player {attributes}></wavecrest-player>").ready()
    player.spy()
    player.get("p.play()")
    assert player.time >= 5
    player.until("p.currentTime > 5.5")
    assert player.get("seen.level") == approx(SINE_RMS, abs=0.02)
    assert player.events("error") == []


def test_levels_rise_fast_and_fall_slowly(show: Open, service: Service) -> None:
    moved = show().get(
        "import(argument).then(({follow}) => [follow(0, 1, 0.04), follow(1, 0, 0.25)])",
        f"{service.url}/player/features/live.js",
    )
    assert moved == approx([1 - 1 / math.e, 1 / math.e])


def recorded(player: Player) -> dict:
    wait(player.page, lambda: player.events("recorded"))
    return player.get("""events.filter(([type]) => type === "recorded")
        .map(([, { blob, ...rest }]) => ({ size: blob.size, ...rest }))[0]""")


def test_record_pause_resume_stop_and_play(visit: Open) -> None:
    player = visit(RECORDER, permissions=["microphone"])
    player.button("Record").click()
    expect(player.part("current-time")).not_to_have_text("0:00")
    player.button("Pause recording").click()
    assert_accessible(player.page)
    player.button("Resume recording").click()
    player.button("Stop recording").click()
    result = recorded(player)
    states = [event["state"] for event in player.events("recordingchange")]
    assert states == ["recording", "paused", "recording", "inactive"]
    assert result["size"] > 500
    assert max(result["amplitudes"]) > 0
    assert len(result["amplitudes"]) == round(result["duration"] * 20) >= 20
    assert player.get("p.duration") == result["duration"]
    player.button("Play").click()
    player.until("p.currentTime > 0")


def test_recording_stops_at_its_limit(visit: Open) -> None:
    player = visit(RECORDER.replace(">", ' max-duration="0.5">', 1), permissions=["microphone"])
    player.get("p.record()")
    assert recorded(player)["duration"] == 0.5
    assert player.events("error") == []


def test_a_refused_microphone_is_reported(visit: Open) -> None:
    player = visit(RECORDER, permissions=[])
    player.button("Record").click()
    expect(player.element.get_by_role("alert")).to_contain_text("not allowed")
    assert [event["code"] for event in player.events("error")] == ["microphone-refused"]
    player.button("Dismiss").click()
    expect(player.part("message")).to_be_hidden()


def test_a_lost_microphone_keeps_what_was_recorded(visit: Open) -> None:
    player = visit(RECORDER, permissions=["microphone"])
    player.get("""void (navigator.mediaDevices.getUserMedia = async function (wanted) {
        return window.stream = await MediaDevices.prototype.getUserMedia.call(this, wanted);
    })""")
    player.button("Record").click()
    expect(player.part("current-time")).not_to_have_text("0:00")
    player.get("stream.getTracks()[0].stop()")
    assert recorded(player)["size"] > 500
    assert player.get("p.error.code") == "microphone-lost"
    player.button("Play").click()
    player.until("p.currentTime > 0")


def test_past_4000_bins_pairs_merge(show: Open, service: Service) -> None:
    sizes, levels, duration = show().get(
        """import(argument).then(({LiveBins}) => {
            const bins = new LiveBins();
            const sizes = [];
            for (let index = 0; index < 8002; index++) {
                bins.add(index % 2 ? 0.6 : 0.8);
                sizes.push(bins.levels.length);
            }
            return [sizes, bins.levels, bins.duration];
        })""",
        f"{service.url}/player/features/live-bins.js",
    )
    assert (max(sizes), sizes[4000], sizes[-1], duration) == (4000, 2001, 2001, 400.1)
    assert levels == approx([math.sqrt(0.5)] * 2001)


def test_idle_swings_over_a_placeholder_unless_motion_is_unwanted(visit: Open) -> None:
    player = visit('<wavecrest-player movement="idle" count="3"></wavecrest-player>')
    played, unplayed = 255, 204
    for opacity in [played, unplayed]:
        wait(player.page, lambda opacity=opacity: player.pixel(0.5, 0.45)[3] == opacity)
    player.page.emulate_media(reduced_motion="reduce")
    player.spy()
    player.until("(drawn = 0, await new Promise((resolve) => setTimeout(resolve, 300)), !drawn)")


def test_browsers_that_cannot_capture_route_the_sound(show: Open) -> None:
    player = show('waveform-style="dancingBars"')
    player.spy()
    player.get("(delete HTMLMediaElement.prototype.captureStream, p.play())")
    # 220 Hz lies in band 9.
    player.until("seen.levels[9] > 0.6 && seen.levels[25] < 0.1")
