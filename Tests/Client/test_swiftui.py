"""The Swift of docs/swiftui.md, compiled and run against a service."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import sounds
from servers import PATIENCE, run_service

PAGE = Path(__file__).parents[2] / "docs" / "swiftui.md"
MAIN = """
let json = Data(CommandLine.arguments[2].utf8)
let options = try JSONDecoder().decode([String: String].self, from: json)
do {
    let levels = try await fetchPeaks(
        Levels.self, of: URL(string: CommandLine.arguments[1])!, options: options)
    print(levels.amplitudes.count, levels.amplitudes.max()!, levels.duration, levels.sampleRate)
} catch let problem as WavecrestProblem {
    print(problem.code)
}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("swiftui")
    snippets = re.findall(r"(?ms)^```swift\n(.*?)^```", PAGE.read_text())
    (folder / "Page.swift").write_text("\n".join(snippets))
    (folder / "main.swift").write_text(f"import Foundation\n{MAIN}")
    command = "swiftc -swift-version 6 -warnings-as-errors Page.swift main.swift -o fetch"
    subprocess.run(command.split(), cwd=folder, check=True)
    return folder / "fetch"


@pytest.mark.parametrize("key", [None, "swiftui-tests-" + "k" * 32])
def test_it_fetches_the_levels_of_a_range(program: Path, tmp_path: Path, key: str | None) -> None:
    with run_service(tmp_path, key) as service:
        audio = service.store(sounds.tone(8))

        def fetch(**options: str) -> str:
            address = f"{service.url}/v1/audio/{audio['id']}"
            command = [program, address, json.dumps(options)]
            return subprocess.check_output(command, env={}, text=True, timeout=PATIENCE).strip()

        token = {"token": audio["token"]} if key else {}
        assert fetch(count="50", start="2", end="7", **token) == "50 1.0 5.0 8000.0"
        assert fetch(count="0") == ("unauthorized" if key else "invalid-option")
