"""The script of action.yml, with the variables that a runner gives it and a release on loopback."""

import functools
import hashlib
import http.server
import os
import subprocess
import tarfile
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@dataclass
class Runner:
    folder: Path
    server: str
    archive: Path

    def run(self, command: str, arguments: str = ".", archive: str = "") -> tuple[int, str]:
        """The step's exit status and its log."""
        variables = {
            "PATH": os.defpath,
            "INPUT_COMMAND": command,
            "INPUT_ARGUMENTS": arguments,
            "INPUT_ARCHIVE": archive,
            "ACTION_REPOSITORY": "owner/name",
            "GITHUB_ACTION_PATH": str(ROOT),
            "GITHUB_SERVER_URL": self.server,
            "RUNNER_TEMP": str(self.folder),
        } | {name: name for name in ("GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
        result = subprocess.run(
            ROOT / "packaging/action",
            cwd=self.folder,
            env=variables,
            capture_output=True,
            text=True,
            timeout=60,
        )
        return result.returncode, result.stdout + result.stderr

    def read(self, variable: str) -> str:
        return (self.folder / variable).read_text()


@pytest.fixture
def runner(program: Path, folder: Path) -> Iterator[Runner]:
    """The release's archive is $ARCHIVE, or else one with a link to the program under test."""
    version = subprocess.check_output([program, "--version"], text=True).split()[1]
    release = folder / f"owner/name/releases/download/v{version}"
    release.mkdir(parents=True)
    archive = release / f"wavecrest-{version}-linux-x86_64.tar.gz"
    if "ARCHIVE" in os.environ:
        archive.symlink_to(Path(os.environ["ARCHIVE"]).resolve())
    else:
        link = tarfile.TarInfo("wavecrest/bin/wavecrest")
        link.type, link.linkname = tarfile.SYMTYPE, str(program)
        with tarfile.open(archive, "w:gz") as tar:
            tar.addfile(link)
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    (release / "SHA256SUMS").write_text(f"{checksum}  {archive.name}\n{'0' * 64}  other.deb\n")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield Runner(folder, f"http://127.0.0.1:{server.server_port}", archive)
        server.shutdown()


def test_install_puts_the_release_on_the_path(runner: Runner) -> None:
    assert runner.run("install") == (0, "")
    assert os.access(Path(runner.read("GITHUB_PATH").strip(), "wavecrest"), os.X_OK)


def test_a_release_that_is_missing_or_changed_is_refused(runner: Runner) -> None:
    runner.archive.unlink()
    status, log = runner.run("install")
    assert status == 2 and "could not be downloaded" in log
    runner.archive.write_bytes(b"other")
    status, log = runner.run("install")
    assert status == 2 and "checksum" in log


def test_a_pass_writes_the_totals(runner: Runner) -> None:
    assert runner.run("check", ".\r\n--max-loudness 0", archive=str(runner.archive)) == (0, "")
    assert "2 passed" in runner.read("GITHUB_STEP_SUMMARY")


def test_a_failure_is_annotated_and_keeps_its_pictures(runner: Runner) -> None:
    (runner.folder / "a.wav").rename(runner.folder / "a $(touch x).wav")
    status, log = runner.run("check", "'a $(touch x).wav' --max-loudness -60")
    assert status == 1 and "::error file=a $(touch x).wav" in log
    summary = runner.read("GITHUB_STEP_SUMMARY")
    assert "-60 LUFS" in summary and "![" not in summary
    outputs = dict(line.split("=") for line in runner.read("GITHUB_OUTPUT").splitlines())
    assert outputs["status"] == "1" and list(Path(outputs["report"]).glob("*.png"))
    assert not (runner.folder / "x").exists()


def test_misuse_is_explained(runner: Runner) -> None:
    assert runner.run("check", ". --max-loudnes 0")[0] == 2
    assert "--max-loudness" in runner.read("GITHUB_STEP_SUMMARY")
    assert "quote" in runner.run("check", "it's.wav")[1]
    assert "check, diff or install" in runner.run("serve")[1]


def test_diff_fails_on_a_difference(runner: Runner) -> None:
    assert runner.run("diff", "a.wav deep.wav")[0] == 0
    subprocess.run("ffmpeg -i a.wav -af volume=0.5 b.wav".split(), cwd=runner.folder, check=True)
    assert runner.run("diff", "a.wav b.wav")[0] == 1
    assert "6.0 dB quieter" in runner.read("GITHUB_STEP_SUMMARY")
