"""The benchmarks' audio. Each file is made once, and kept under .build."""

from pathlib import Path

from rig import FOLDER, run, serving

ENCODINGS = {
    "flac": [],
    "mp3": ["-b:a", "192k"],
    "ogg": ["-q:a", "5"],
    "opus": ["-b:a", "128k"],
    "m4a": ["-b:a", "128k"],
}


def _made(name: str, *recipe: object) -> Path:
    path = FOLDER / name
    if not path.exists():
        run("ffmpeg", "-y", *recipe, partial := path.with_stem("partial"))
        partial.rename(path)
    return path


def ten_minutes(extension: str) -> Path:
    """44.1 kHz stereo: the demo piece over and over, with the noise floor of a recording."""
    if extension != "wav":
        return _made(f"ten.{extension}", "-i", ten_minutes("wav"), *ENCODINGS[extension])
    if not (demo := FOLDER / "demo.wav").exists():
        with serving() as server:
            demo.write_bytes(server.send("GET", "/v1/audio/demo/source"))
    noise = "anoisesrc=r=44100:c=pink:a=0.02:seed="
    mix = f"{noise}1[l];{noise}2[r];[l][r]amerge[n];[0][n]amix=duration=first:normalize=0"
    return _made("ten.wav", "-stream_loop", 19, "-i", demo, "-filter_complex", mix)


def mp3_of(seconds: int) -> Path:
    return _made(f"{seconds}-seconds.mp3", "-i", ten_minutes("wav"), "-t", seconds, "-b:a", "192k")


def in_webm() -> Path:
    return _made("ten.webm", "-i", ten_minutes("opus"), "-c", "copy")


def in_video() -> Path:
    """The M4A's sound beside H.264 pictures: ten seconds of them, over and over."""
    pictures = ("-f", "lavfi", "-i", "testsrc2=s=640x360:r=25:d=10", "-preset", "ultrafast")
    loop = ("-stream_loop", 59, "-i", _made("clip.mp4", *pictures))
    return _made("ten.mp4", *loop, "-i", ten_minutes("m4a"), "-c", "copy")


def repeated(extension: str, minutes: int) -> Path:
    recipe = ("-stream_loop", minutes // 10 - 1, "-i", ten_minutes(extension), "-c", "copy")
    return _made(f"{minutes}-minutes.{extension}", *recipe)


def edited(audio: Path, name: str, graph: str) -> Path:
    return _made(f"{audio.stem}-{name}{audio.suffix}", "-i", audio, "-af", graph)


def episode(extension: str) -> Path:
    """An hour at 128 kbit/s. An M4A has its index last, as recorders and ffmpeg write it."""
    if extension == "mp3":
        ten = _made("ten-128.mp3", "-i", ten_minutes("wav"), "-b:a", "128k")
    else:
        ten = ten_minutes("m4a")
    return _made(f"episode.{extension}", "-stream_loop", 5, "-i", ten, "-c", "copy")


def index_first(m4a: Path) -> Path:
    return _made(f"{m4a.stem}-faststart.m4a", "-i", m4a, "-c", "copy", "-movflags", "faststart")


def voice_note() -> Path:
    return _made("note.opus", "-i", ten_minutes("wav"), "-t", 10, "-ac", 1, "-b:a", "24k")
