"""Audio is shown while it arrives, and ends up the same as from a file."""

import hashlib
import http.client
import json
import os
import subprocess

import pytest
from client import command, from_disk, sound, until
from origins import Page, nginx

MP3 = ("a.mp3",)
FORMATS = [
    MP3,
    ("a.wav",),
    ("a.flac",),
    ("a.ogg",),
    ("a.webm", "-compression_level", "0"),
    ("a.aac", "-aac_coder", "fast"),
    ("a.ts",),
    ("a.m4a", "-aac_coder", "fast", "-movflags", "faststart"),
    ("index-last.m4a", "-aac_coder", "fast"),
]


def known(peaks):
    return peaks["gaps"][0]["start"] if peaks.get("gaps") else 0


def unique(audio, origin):
    """The same sound with a tag of its own, so that no other test has stored it."""
    return audio + b"TAG" + origin.url.encode().ljust(125)


@pytest.mark.parametrize("recipe", FORMATS, ids=lambda recipe: recipe[0])
def test_the_first_half_shows_true_levels_and_the_end_is_as_from_a_file(api, origin, recipe):
    audio = sound(*recipe)
    url = origin.put(page := Page(audio, sent=len(audio) // 2))
    early = api.when(url, lambda peaks: known(peaks) > 20, perSecond=1, normalize="false")
    whole = from_disk(audio, "--per-second", 1, "--normalize", "false")
    assert early["complete"] is False and "id" not in early
    assert early["duration"] == pytest.approx(70, rel=0.05)
    assert early["amplitudes"][:20] == pytest.approx(whole["amplitudes"][:20], abs=0.004)
    assert not any(early["amplitudes"][40:])
    page.release()
    final = api.peaks(url, perSecond=1, normalize="false")
    assert final.pop("id") == hashlib.sha256(audio).hexdigest()
    del final["links"]
    assert final == whole
    assert sum("Range" not in request for request in page.requests) == 1


def test_an_index_that_comes_last_waits_where_the_origin_has_no_ranges(api, origin):
    audio = sound(*FORMATS[-1])
    url = origin.put(page := Page(audio, sent=len(audio) // 2, has_ranges=False))
    assert not any(api.peaks(url, wait="500ms")["amplitudes"])
    page.release()
    assert api.peaks(url)["amplitudes"] == from_disk(audio)["amplitudes"]


def test_a_range_is_answered_as_soon_as_it_is_known(api, origin):
    audio = sound(*MP3)
    url = origin.put(Page(audio, sent=len(audio) // 2))
    reply = api.get("peaks", url=url, end=10, count=20, wait="1:00")
    assert (reply.headers["Audio-Complete"], reply.headers["Cache-Control"]) == (
        "false",
        "no-store",
    )
    assert "Audio-Id" not in reply.headers
    expected = from_disk(audio, "--end", 10, "--count", 20)["amplitudes"]
    assert reply.json["amplitudes"] == pytest.approx(expected, abs=1e-5)
    assert reply.json["gaps"] == []


def test_pictures_and_other_formats_take_wait(api, origin):
    audio = sound(*MP3)
    url = origin.put(page := Page(unique(audio, origin), sent=0))
    assert api.peaks(url, wait=0, format="wavesurfer") == {"complete": False}
    blank = api.get("waveform.png", url=url, wait=0)
    assert blank.body.startswith(b"\x89PNG") and blank.headers["Audio-Complete"] == "false"
    page.sent = len(audio) // 2
    api.when(url, lambda peaks: known(peaks) > 20)
    assert api.get("waveform.png", url=url, wait=0).body != blank.body
    assert api.get("waveform.svg", url=url, wait=0, tint="bands").status == 200
    assert api.peaks(url, wait=0, format="wavesurfer").keys() >= {"complete", "peaks", "duration"}
    assert api.get("check", url=url, wait=0).json["option"] == "wait"
    page.release()
    api.when(url, lambda peaks: "id" in peaks)
    assert "Audio-Complete" not in api.get("waveform.png", url=url, wait=0).headers


def test_events_fill_in_from_the_left(api, origin):
    audio = sound(*MP3)
    url = origin.put(page := Page(audio, sent=len(audio) // 2))
    names = []
    for name, data in api.events(url=url, count=10):
        names.append(name)
        if page.sent < len(audio) and data.get("known", 0) > 21:
            assert data["duration"] == pytest.approx(70, abs=0.2)
            assert all(data["amplitudes"][:3]) and not any(data["amplitudes"][5:])
            page.release()
    assert names[-1] == "loaded"


def test_a_download_outlives_its_visitor(api, origin):
    audio = unique(sound(*MP3), origin)
    url = origin.put(page := Page(audio, sent=100_000))
    assert next(api.events(url=url))[0] == "progress"
    until(lambda: page.connections)
    page.release()
    until(lambda: api.get(f"audio/{hashlib.sha256(audio).hexdigest()}").status == 200)
    assert "id" in api.peaks(url) and len(page.requests) == 1


def test_a_result_that_is_not_stored_still_reaches_a_caller_who_polls(api, origin):
    url = origin.put(Page(unique(sound(*MP3), origin)))
    assert api.when(url, lambda peaks: "id" in peaks, store="none")["links"] == {}


def test_a_broken_download_resumes(api, origin):
    audio = sound(*MP3)
    url = origin.put(page := Page(audio, breaks_at=200_000))
    assert api.peaks(url)["id"] == hashlib.sha256(audio).hexdigest()
    assert [request["Range"] for request in page.requests] == [
        None,
        f"bytes=200000-{len(audio) - 1}",
    ]
    url = origin.put(Page(audio, breaks_at=200_000, has_ranges=False))
    assert api.peaks(url)["code"] == "fetch-failed"


def test_what_is_not_audio_is_refused_before_its_end(api, origin):
    page = Page(b"<!doctype html>" + b"<p>No such episode.</p>\n" * 100_000, sent=600_000)
    url = origin.put(page)

    def refusal():
        page.sent = min(page.sent + 1000, len(page.body) - 1)
        return api.peaks(url, wait=0).get("detail")

    assert "HTML" in until(refusal)


def test_refresh_asks_the_origin_again(api, origin):
    url = origin.put(page := Page(sound("a.wav", seconds=1)))
    body = json.dumps({"url": url}).encode()
    first = api.peaks(url)["id"]
    page.body = sound("a.wav", seconds=2)
    assert api.get("audio", body).json["id"] == first
    second = api.get("audio", body, refresh="true").json["id"]
    assert first != second == api.peaks(url)["id"]
    page.status = 503
    assert api.get("audio", body, refresh="true").status == 502
    assert api.peaks(url)["id"] == second


def test_an_upload_in_pieces_gives_the_same_as_a_file(api, origin):
    audio = unique(sound(*MP3), origin)
    host = http.client.HTTPConnection(api.url.removeprefix("http://"))

    def pieces():
        for offset in range(0, len(audio), 40_000):
            yield audio[offset : offset + 40_000]
            api.peaks(origin.url, wait="40ms")

    host.request("POST", "/v1/peaks", pieces())
    assert json.load(host.getresponse())["amplitudes"] == from_disk(audio)["amplitudes"]


def test_nginx_with_a_rate_limit(api, tmp_path):
    audio = sound(*FORMATS[-1], seconds=100)
    (tmp_path / "a.m4a").write_bytes(audio)
    expected = from_disk(audio)
    with nginx(tmp_path, "400k") as url:
        assert api.peaks(f"{url}/a.m4a")["amplitudes"] == expected["amplitudes"]
        assert command("peaks", f"{url}/a.m4a") == expected
        with subprocess.Popen(
            ["curl", "--silent", "--noproxy", "*", f"{url}/a.m4a"], stdout=subprocess.PIPE
        ) as curl:
            piped = subprocess.check_output(
                [os.environ["WAVECREST"], "peaks", "-"], stdin=curl.stdout
            )
        assert json.loads(piped) == expected


def test_a_redirect_keeps_bytes_that_are_not_utf8(api, origin):
    origin.put(Page(sound("a.wav", seconds=1)), "se%F1al.wav")
    url = origin.put(Page(status=302, headers={"Location": f"{origin.url}/se\xf1al.wav"}))
    assert api.peaks(url)["duration"] == 1
