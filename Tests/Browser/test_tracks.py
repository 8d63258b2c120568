"""Files with several sound tracks, and files whose sound starts late."""

import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from driver import Open, Player
from playwright.sync_api import expect
from servers import File, Service, Site

LATE = 5  # The media time, in seconds, at which the late files start.


def encode(folder: Path, name: str, *arguments: str) -> bytes:
    """Ten seconds that are silent until 0:06, through ffmpeg."""
    tone = "aevalsrc=if(gte(t\\,6)\\,0.5*sin(2*PI*440*t)\\,0):d=10:s=48000"
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", tone, *arguments, folder / name]
    subprocess.run(command, check=True, timeout=60)
    return (folder / name).read_bytes()


@pytest.fixture
def late(visit: Open, site: Site, tmp_path: Path) -> Callable[..., Player]:
    """A player, 1000 points wide, of a file that starts late. It has not loaded yet."""

    def open_player(attributes: str = "", suffix: str = ".webm") -> Player:
        url = site.put(File(encode(tmp_path, f"late{suffix}", "-output_ts_offset", f"{LATE}"), {}))
        player = visit(f"<wavecrest-player {attributes}></wavecrest-player>")
        player.get("p.src = argument", url)
        return player

    return open_player


def media_time(player: Player) -> float:
    return player.get("p.media.currentTime")


@pytest.mark.parametrize("suffix", [".webm", ".mp4", ".opus"])
def test_a_late_file_plays_from_zero(late: Callable[..., Player], suffix: str) -> None:
    player = late(suffix=suffix).ready()
    assert player.get("p.duration") == pytest.approx(10, abs=0.1)
    player.get("await p.play(), p.pause()")
    assert media_time(player) > LATE - 0.1
    assert player.time == pytest.approx(media_time(player) - LATE, abs=0.05)
    expect(player.part("current-time")).to_have_text(f"0:0{int(player.time)}")


def test_the_clock_runs_where_the_browser_starts_a_late_file_at_zero(
    late: Callable[..., Player],
) -> None:
    player = late(suffix=".ogg").ready()
    player.get("p.play()")
    player.until("p.currentTime > 0.2")
    player.get("p.pause()")
    assert media_time(player) < LATE
    assert player.time == media_time(player)
    player.get("p.currentTime = 7")
    assert player.time == pytest.approx(7)
    assert media_time(player) == pytest.approx(LATE + 7)


@pytest.mark.parametrize("suffix", [".webm", ".ogg"])
def test_the_playhead_of_a_late_file_is_on_what_is_heard(
    late: Callable[..., Player], suffix: str
) -> None:
    player = late('movement="reactive" time="5.5"', suffix).ready()
    player.spy()
    player.get("p.play()")
    player.until("seen.level > 0.2")
    assert player.time > 5.9
    player.get("p.currentTime = 9.7")
    player.until("p.ended")
    assert player.time == pytest.approx(10, abs=0.1)


def test_seeking_and_markers_allow_for_a_late_start(late: Callable[..., Player]) -> None:
    player = late("markers='[{\"time\": 8}]'").ready()
    player.get("await p.play(), p.pause()")
    player.click(0.3)
    assert player.events("scrubend")[0]["time"] == pytest.approx(3, abs=0.05)
    assert media_time(player) == pytest.approx(LATE + 3, abs=0.1)
    player.click(0.8)
    assert player.events("marker")[0]["time"] == 8
    assert media_time(player) == pytest.approx(LATE + 8, abs=0.05)
    player.get("p.toggleAttribute('selectable'), p.ready")
    player.ready().slider.press("Shift+Home")
    assert player.get("p.selection") == pytest.approx({"start": 0, "end": 8}, abs=0.001)


def test_a_seek_before_the_peaks_of_a_late_file_holds(late: Callable[..., Player]) -> None:
    player = late()
    player.get("(p.load(), p.currentTime = 7)")
    player.ready().get("await p.play(), p.pause()")
    assert media_time(player) > LATE + 6.9


def test_a_clip_of_a_late_file_ends_on_time(late: Callable[..., Player]) -> None:
    player = late('start="2" end="2.5"').ready()
    player.get("p.play()")
    player.until("p.ended")
    assert player.time == pytest.approx(2.5)
    assert media_time(player) == pytest.approx(LATE + 2.5, abs=0.05)


def test_a_bad_track_is_reported(show: Open) -> None:
    assert "track attribute must be a track's number" in show('track="0"').get("p.error.message")


def test_a_track_changes_the_drawing_and_not_the_sound(
    visit: Open, service: Service, tmp_path: Path
) -> None:
    second = ["-f", "lavfi", "-i", "sine=d=10:r=48000", "-map", "0", "-map", "1"]
    audio = service.store(encode(tmp_path, "two.webm", *second))
    player = visit(f'<wavecrest-player audio-id="{audio["id"]}"></wavecrest-player>').ready()
    player.spy()
    assert player.get("seen.levels[10]") < 0.01
    player.get("p.play()")
    source = player.get("p.media.src")
    player.get("p.setAttribute('track', '2')")
    player.until("p.state === 'loaded' && seen.levels[10] > 0.9")
    assert player.get("p.paused") is False
    assert player.get("p.media.src") == source
    assert "track" not in source
