"""Playlists of HTTP Live Streaming, as ffmpeg writes them."""

import hashlib
import time

import pytest
from client import SWELLS, command, ffmpeg
from origins import Origin, Page

AAC = ("-c:a", "aac", "-aac_coder", "fast")
HLS = ("-f", "hls", "-hls_time", 4, "-hls_playlist_type", "vod")
KINDS = {
    "transport stream": (*AAC, *HLS),
    "fragmented MP4": (*AAC, *HLS, "-hls_segment_type", "fmp4"),
    "byte ranges": (*AAC, *HLS, "-hls_flags", "single_file"),
    "MP4 byte ranges": (*AAC, *HLS, "-hls_segment_type", "fmp4", "-hls_flags", "single_file"),
    "MP3 in a transport stream": ("-c:a", "mp3", "-b:a", "64k", *HLS),
}


def write(folder, name, *recipe, seconds=14):
    ffmpeg("-f", "lavfi", "-i", SWELLS.format(seconds), *recipe, folder / name)
    return (folder / name).read_text() if name.endswith("m3u8") else ""


def media(*lines, end="#EXT-X-ENDLIST"):
    return Page("\n".join(["#EXTM3U", "#EXT-X-TARGETDURATION:1", *lines, end]).encode())


def expect_swells(peaks, seconds=14):
    assert peaks["duration"] == pytest.approx(seconds, abs=0.12), peaks
    assert peaks["warnings"] == []
    amplitudes = peaks["amplitudes"][:7]
    assert amplitudes.index(max(amplitudes)) == 1 and amplitudes.index(min(amplitudes)) == 5


@pytest.mark.parametrize("kind", KINDS)
def test_a_finished_playlist_is_audio(api, origin, tmp_path, kind):
    write(tmp_path, "a.m3u8", *KINDS[kind], "-master_pl_name", "master.m3u8")
    origin.put_folder(tmp_path)
    peaks = api.peaks(f"{origin.url}/a.m3u8", perSecond=1)
    expect_swells(peaks)
    assert api.peaks(f"{origin.url}/master.m3u8")["id"] == peaks["id"]
    source = api.get("source", url=f"{origin.url}/a.m3u8").body
    assert hashlib.sha256(source).hexdigest() == peaks["id"]


def test_adts_segments_and_the_command(origin, tmp_path):
    segments = ("-f", "segment", "-segment_time", 4, "-segment_list", tmp_path / "a.m3u8")
    write(tmp_path, "%d.aac", *AAC, *segments)
    origin.put_folder(tmp_path)
    expect_swells(command("peaks", f"{origin.url}/a.m3u8", "--per-second", 1))


@pytest.mark.parametrize("kind", ["transport stream", "fragmented MP4"])
def test_a_discontinuity_adds_no_silence_and_loses_no_sound(api, origin, tmp_path, kind):
    lines = []
    for name, offset, rate in ("a", 0, 48000), ("b", 20, 44100):
        extra = ("-output_ts_offset", offset, "-ar", rate, "-hls_fmp4_init_filename", f"{name}.mp4")
        text = write(tmp_path, f"{name}.m3u8", *KINDS[kind], *extra, seconds=7)
        wanted = ("#EXTINF", "#EXT-X-MAP", name)
        lines += ["#EXT-X-DISCONTINUITY", *(x for x in text.split() if x.startswith(wanted))]
    origin.put_folder(tmp_path)
    peaks = api.peaks(origin.put(media(*lines)), perSecond=1)
    assert peaks["duration"] == pytest.approx(14, abs=0.15)
    assert all(peaks["amplitudes"][:14])
    assert [warning["code"] for warning in peaks["warnings"]] == ["format-changed"]


def test_a_playlist_as_an_editor_saves_it(api, origin, tmp_path):
    text = write(tmp_path, "a.m3u8", *KINDS["transport stream"])
    origin.put_folder(tmp_path)
    saved = "\ufeff" + text.replace("\n", " \r\n\r\n")
    clean = api.peaks(f"{origin.url}/a.m3u8")
    assert api.peaks(origin.put(Page(saved.encode())))["id"] == clean["id"]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (media('#EXT-X-KEY:METHOD=AES-128,URI="key"', "#EXTINF:1,", "a.ts"), "encrypted"),
        (media("#EXTINF:1,", "file:///etc/passwd"), "not an http or https URL"),
        (media("#EXTINF:1,", "missing.ts"), "404"),
        (media("#EXTINF:1,", "gone.ts"), "A segment of the playlist"),
        (media(*["#EXTINF:1,", "a.ts"] * 50_001), "segments"),
        (Page(b"#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\n0\n"), "one master"),
        (media("#EXTINF:1,", "a.ts", end=""), "live=true"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(api, origin, page, cause):
    assert cause in api.peaks(origin.put(page))["detail"]


def test_an_uploaded_playlist_is_not_followed(api, origin):
    url = origin.put(segment := Page(b"sound"))
    assert api.get("peaks", media("#EXTINF:1,", url).body).status == 415
    assert segment.requests == []


def test_credentials_go_only_to_the_playlists_origin(api, origin, tmp_path):
    write(tmp_path, "a.m3u8", *KINDS["transport stream"])
    origin.put_folder(tmp_path)
    with Origin() as other:
        other.put_folder(tmp_path)
        url = origin.put(media("#EXTINF:4,", "a0.ts", "#EXTINF:4,", f"{other.url}/a1.ts"))
        assert "id" in api.peaks(url.replace("//", "//a:b@"))
        assert origin.pages["/a0.ts"].requests[0]["Authorization"] == "Basic YTpi"
        assert other.pages["/a1.ts"].requests[0]["Authorization"] is None


def test_a_live_playlist_is_followed_and_a_missed_segment_is_a_gap(api, origin, tmp_path):
    write(tmp_path, "a.m3u8", *KINDS["transport stream"], seconds=20)
    origin.put_folder(tmp_path)

    def window(first, count, end=""):
        segments = [x for n in range(first, first + count) for x in ("#EXTINF:4,", f"a{n}.ts")]
        return media(f"#EXT-X-MEDIA-SEQUENCE:{first}", *segments, end=end).body

    url = origin.put(page := Page(window(0, 1)))
    api.when(url, lambda peaks: peaks.get("duration", 0) > 3, live="true")
    page.body = window(0, 2)
    assert api.when(url, lambda peaks: peaks["duration"] > 7, live="true")["gaps"] == []
    page.body = window(3, 2, end="#EXT-X-ENDLIST")
    name, last = list(api.events(url=url, live="true"))[-1]
    assert (name, last["live"]) == ("loaded", False)
    [gap] = last["gaps"]
    assert gap["start"] == pytest.approx(8, abs=0.1)
    assert last["duration"] - (gap["end"] - gap["start"]) == pytest.approx(16, abs=0.15)


def test_the_time_that_a_live_encoder_was_away_is_a_gap(api, origin, tmp_path):
    write(tmp_path, "a.m3u8", *AAC, "-f", "hls", "-hls_time", 1, seconds=2)
    origin.put_folder(tmp_path)
    first = ("#EXTINF:1,", "a0.ts")
    url = origin.put(page := Page(media(*first, end="").body))
    api.when(url, lambda peaks: peaks.get("duration", 0) > 0.5, live="true")
    time.sleep(4)
    page.body = media(*first, "#EXT-X-DISCONTINUITY", *first).body
    _, last = list(api.events(url=url, live="true"))[-1]
    [gap] = last["gaps"]
    assert gap["start"] == pytest.approx(1, abs=0.1)
    assert gap["end"] - gap["start"] >= 3
