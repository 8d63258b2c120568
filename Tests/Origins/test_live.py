"""Streams and growing files, followed with live=true."""

import os
import subprocess
import time

import pytest
from client import SWELLS, Client, from_disk, sound, until
from origins import Page, icecast
from servers import run_service

ICY = {"icy-name": "Test"}


def broadcast(audio, **fields):
    """It sends all but its last byte, and then stays open."""
    return Page(audio + b"\0", headers=dict(ICY), has_length=False, sent=len(audio), **fields)


def lasts(seconds):
    return lambda peaks: peaks.get("duration", 0) > seconds


def with_titles(audio, interval):
    title = b"\2" + b"StreamTitle='\xff\xfb\x90 A song';".ljust(32, b"\0")
    return title.join(audio[at : at + interval] for at in range(0, len(audio), interval))


@pytest.mark.parametrize("name", ["a.mp3", "a.aac", "a.ogg", "a.opus", "a.flac", "a.wav", "a.ts"])
def test_a_stream_shows_the_levels_of_its_sound(api, origin, name):
    audio = sound(name, seconds=12)
    page = broadcast(with_titles(audio, 4000))
    page.headers["icy-metaint"] = 4000
    peaks = api.when(origin.put(page), lasts(10), live="true", perSecond=1, normalize="false")
    expected = from_disk(audio, "--per-second", 1, "--normalize", "false")["amplitudes"]
    assert peaks["amplitudes"][:10] == pytest.approx(expected[:10], abs=0.01)
    assert (peaks["live"], peaks["complete"], peaks["gaps"]) == (True, False, [])


def test_the_ffmpeg_program_follows_a_stream_too(origin, tmp_path):
    with run_service(tmp_path, settings={"WAVECREST_FFMPEG_LIBRARIES": "false"}) as service:
        url = origin.put(broadcast(sound("a.aac", seconds=12)))
        assert all(Client(service.url).when(url, lasts(11), live="true")["amplitudes"])


def test_watchers_share_one_connection_and_last_shows_the_latest(api, origin):
    url = origin.put(page := broadcast(sound("a.mp3", seconds=12)))
    api.when(url, lasts(11.7), live="true")
    peaks = api.peaks(url, live="true", last=5)
    assert (peaks["start"], peaks["end"]) == pytest.approx((peaks["end"] - 5, peaks["duration"]))
    picture = api.get("waveform.png", url=url, live="true", last=5)
    assert (picture.status, picture.headers["Cache-Control"]) == (200, "no-store")
    name, data = next(api.events(url=url, live="true", count=7))
    assert (name, data["stage"], len(data["amplitudes"])) == ("progress", "live", 7)
    assert len(page.requests) == 1


def test_following_ends_when_the_last_listener_leaves(api, origin):
    url = origin.put(page := broadcast(sound("a.mp3", seconds=12)))
    events = api.events(url=url, live="true")
    next(events)
    assert page.connections == 1
    events.close()
    until(lambda: page.connections == 0)
    assert len(page.requests) == 1


def test_a_dropped_stream_reconnects_and_leaves_a_hole(api, origin):
    audio = sound("a.mp3", seconds=12)
    url = origin.put(broadcast(audio, breaks_at=len(audio) // 2))
    peaks = api.when(url, lasts(17), live="true", perSecond=10)
    [gap] = peaks["gaps"]
    assert gap["start"] == pytest.approx(6, abs=0.1) and gap["end"] > gap["start"] + 0.4
    assert peaks["amplitudes"][62] == 0


def test_a_growing_file_is_fetched_once_and_a_new_one_is_noticed(api, origin):
    audio = sound("a.mp3", seconds=12)
    url = origin.put(page := Page(audio[: len(audio) // 2]))
    api.when(url, lasts(5.5), live="true")
    page.body = audio
    assert api.when(url, lasts(11.5), live="true")["duration"] < 12.1
    assert all(request["Range"] for request in page.requests[1:])
    page.body = sound("a.mp3", "-ar", "22050", seconds=3)
    replaced = api.when(url, lambda peaks: peaks.get("sampleRate") == 22050, live="true")
    assert replaced["duration"] < 3.1


def test_a_wav_grows_past_the_length_in_its_header(api, origin):
    short, long = sound("a.wav", seconds=3), sound("a.wav", seconds=12)
    url = origin.put(page := Page(short))
    api.when(url, lasts(1), live="true")
    page.body = short + long[len(short) :]
    assert all(api.when(url, lasts(11), live="true")["amplitudes"])


def test_an_endless_url_without_live(api, origin):
    url = origin.put(page := broadcast(sound("a.mp3", seconds=12)))
    refusal = api.peaks(url)
    assert (refusal["code"], refusal["option"]) == ("live-stream", "live")
    assert until(lambda: api.peaks(url, wait=0).get("code")) == "live-stream"
    peaks = api.peaks(url, end=5, wait="1:00")
    assert peaks["end"] == 5 and all(peaks["amplitudes"])
    until(lambda: page.connections == 0)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"last": 5}, "live=true"),
        ({"live": "true", "last": 5, "start": 1}, "not both"),
        ({"live": "true", "last": "9:00:00"}, "WAVECREST_LIVE_HISTORY"),
        ({"live": "true", "tint": "bands"}, "levels only"),
    ],
)
def test_options_that_cannot_work_are_named(api, origin, query, cause):
    url = origin.put(broadcast(sound("a.mp3", seconds=12)))
    assert cause in api.peaks(url, **query)["detail"]


def test_a_stream_that_is_not_audio_or_not_there(api, origin):
    assert api.peaks(origin.put(Page(status=404)), live="true")["originStatus"] == 404
    links = Page(b"#EXTM3U\n#EXTINF:-1,Radio\nstream.mp3\n")
    assert api.get("peaks", url=origin.put(links), live="true").status == 415
    text = broadcast(b"<!doctype html>" + b"<p>Off the air.</p>\n" * 40_000)
    assert "HTML" in api.peaks(origin.put(text), live="true")["detail"]


def test_events_end_when_their_token_expires(origin, tmp_path):
    key = "k" * 32
    url = origin.put(broadcast(sound("a.mp3", seconds=12)))
    with run_service(tmp_path, key) as service:
        token = subprocess.check_output(
            [os.environ["WAVECREST"], "token", url, "--views", "peaks", "--expires", "4s"],
            env={"WAVECREST_API_KEYS": key},
            text=True,
        ).strip()
        api = Client(service.url)
        assert api.get("peaks", url=url, live="true").status == 401
        name, problem = list(api.events(url=url, live="true", token=token))[-1]
        assert (name, problem["code"]) == ("failed", "signature-expired")


@pytest.mark.parametrize(
    "recipe",
    [("-f", "mp3", "-content_type", "audio/mpeg"), ("-f", "ogg", "-content_type", "audio/ogg")],
    ids=["mp3", "ogg"],
)
def test_icecast(api, recipe):
    with icecast() as server:
        mount = server.replace("http://", "icecast://source:test@") + "/radio"
        source = [
            "ffmpeg",
            "-v",
            "error",
            "-readrate",
            "4",
            "-f",
            "lavfi",
            "-i",
            SWELLS.format(120),
        ]
        with subprocess.Popen(
            [*source, *recipe, mount], env={"PATH": os.environ["PATH"]}
        ) as sender:
            try:
                url = f"{server}/radio"
                until(lambda: api.peaks(f"{url}?{time.time()}").get("code") == "live-stream")
                first = api.when(url, lasts(1), live="true")["duration"]
                peaks = api.when(url, lasts(first + 3), live="true", last=3, count=10)
                assert all(peaks["amplitudes"]) and peaks["gaps"] == []
            finally:
                sender.kill()
