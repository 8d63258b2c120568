"""The drop-in. Each digest is that of what audiowaveform 1.10.3 gave for the same command."""

import hashlib
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

Shell = Callable[[str], subprocess.CompletedProcess[bytes]]

FINE = "audiowaveform -q -i a.wav -o fine.dat -z 20 --split-channels && "
RAW = "audiowaveform --input-format raw --output-format dat --raw-samplerate 8000 --raw-channels 2"
DATA = {
    "audiowaveform --input-filename a.wav --output-format json --pixels-per-second 77": "b7818edf",
    "touch o.json && audiowaveform -i a.wav -o o.json --pixels-per-second 20 --bits 8"
    " && cat o.json": "e3bfff97",
    "audiowaveform --input-filename=deep.wav --output-format=dat --quiet": "250d4bf0",
    "audiowaveform -qz99 -ideep.wav --output-format json --split -b8": "76083dcf",
    "audiowaveform -i a.wav --output-format dat --amplitude-scale auto": "fb5f71ce",
    "audiowaveform -i a.wav --output-format dat --amplitude-scale 2 -s 1 -w 0 -c none": "250d4bf0",
    "audiowaveform -i a.wav --output-format dat -e 4 -w 100": "1472a26c",
    "ffmpeg -v error -i a.wav -f wav - | audiowaveform --input-filename - --input-format wav"
    " --output-format dat --bits 16 --pixels-per-second 100": "fbe28b70",
    "ffmpeg -v error -i deep.wav d.flac && audiowaveform -i d.flac --output-format dat": "250d4bf0",
    "head -c 44 a.wav >e.wav && audiowaveform -i e.wav --output-format json": "3d0c382e",
    FINE + "audiowaveform -i fine.dat --output-format json": "b75e876f",
    FINE + "audiowaveform -i fine.dat --output-format txt -b 8": "ea8ec041",
    FINE + "audiowaveform -i fine.dat --output-format dat -z 333 -b 8": "8e35ab19",
    FINE + "audiowaveform -i fine.dat -o o.json -b 8"
    " && audiowaveform -i o.json --output-format dat": "9d9f04ff",
    f"ffmpeg -v error -i deep.wav -f u8 - | {RAW} --raw-format u8": "ec0c1880",
    f"ffmpeg -v error -i deep.wav -f s24be - | {RAW} --raw-format s24be": "250d4bf0",
    f"ffmpeg -v error -i deep.wav -f f32le - | {RAW} --raw-format f32le": "f0f560ad",
}
PICTURES = {
    "-i a.wav": "20357af9",
    "-i a.wav --width 384 --height 64 --no-axis-labels --background-color FFFFFF00": "637db88b",
    "-i a.wav -z auto --border-color ff000080 --waveform-color 0000ff,112233"
    " --split-channels": "386c216e",
    "-i deep.wav -s 1.3 --pixels-per-second 100 -c audition --amplitude-scale auto": "f4fb98c8",
    "-i a.wav -z 50 --waveform-style bars --bar-width 7 --bar-gap 2"
    " --amplitude-scale 1.5": "52437621",
    "-i fine.dat -e 5 -w 1000 -h 200": "ee5035c7",
}


@pytest.fixture
def shell(program: Path, folder: Path) -> Shell:
    """Runs a command line in which `audiowaveform` is a link to the program."""
    (folder / "audiowaveform").symlink_to(program)
    variables = {"PATH": f"{folder}:{os.environ['PATH']}", "WAVECREST": str(program)}
    return lambda line: subprocess.run(
        line, shell=True, cwd=folder, env=variables, input=b"", capture_output=True, timeout=60
    )


def digest(result: subprocess.CompletedProcess[bytes]) -> str:
    assert result.returncode == 0 and result.stdout, result.stderr
    return hashlib.sha256(result.stdout).hexdigest()[:8]


@pytest.mark.parametrize("line", DATA)
def test_data_is_the_same_byte_for_byte(shell: Shell, line: str) -> None:
    assert digest(shell(line)) == DATA[line]


@pytest.mark.parametrize("flags", PICTURES)
def test_pictures_are_the_same_but_for_the_lettering(shell: Shell, flags: str) -> None:
    around_times = "split[a][b];[a]crop=iw:ih-25:0:0[a];[b]crop=iw:11:0:ih-11[b];[a][b]vstack"
    pixels = f"ffmpeg -v error -i - -lavfi '{around_times}' -pix_fmt rgba -f rawvideo -"
    line = f"{FINE} audiowaveform {flags} --output-format png | {pixels}"
    assert digest(shell(line)) == PICTURES[flags]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-i missing.wav -o o.dat", "missing.wav"),
        ("-i a.wav", "--output-format"),
        ("-i a.wav -o o.dat -z 1", "--zoom"),
        ("-i a.wav -o o.dat -z 64 --pixels-per-second 9", "--pixels-per-second"),
        ("-i a.wav -o o.dat -b 12", "--bits"),
        ("-i a.wav -o o.dat --zoon 64", "nearest is --zoom"),
        ("-i a.wav -o o.png -h", "needs a value"),
        ("-i a.wav -o o.dat --input-format raw", "--raw-samplerate"),
        ("-i fine.dat -o o.png -z 10", "at least 20"),
    ],
)
def test_a_failure_exits_with_1_and_writes_nothing(
    shell: Shell, folder: Path, flags: str, cause: str
) -> None:
    result = shell(f"{FINE} audiowaveform {flags}")
    assert (result.returncode, result.stdout, list(folder.glob("o.*"))) == (1, b"", [])
    assert result.stderr.startswith(b"Can't generate") and cause in result.stderr.decode()


def test_conversion_is_refused_with_a_command_that_does_it(shell: Shell, folder: Path) -> None:
    refusal = shell("""ffmpeg -v error -i a.wav a.flac && audiowaveform -i a.flac -o "it's.wav" """)
    assert refusal.returncode == 1
    assert shell(refusal.stderr.decode().splitlines()[-1]).returncode == 0
    assert (folder / "it's.wav").read_bytes().endswith((folder / "a.wav").read_bytes()[44:])


def test_it_is_a_command_too_and_says_what_it_is(shell: Shell) -> None:
    version = shell("audiowaveform -v").stdout
    assert version.startswith(b"Wavecrest ") and version.endswith(b"AudioWaveform 1.10\n")
    data = shell('"$WAVECREST" audiowaveform -i a.wav --output-format json').stdout
    assert json.loads(data)["length"] == 188
