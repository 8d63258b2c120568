#!/usr/bin/env python3
"""Times a stored MP3's waveform in Chromium: the player's, against the browser's own decoding.

Prints the median seconds of each as JSON. Every run has a new page and an empty browser cache.
The player's time runs from the request for player.js to the frame after the waveform is drawn.
The browser's is decodeAudioData alone, with the file already in memory, at its own sample rate.
"""

import argparse
import json
import os
import statistics
import urllib.request
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

SHOW = """async ({ server, id }) => {
    const began = performance.now();
    const player = document.createElement("wavecrest-player");
    player.setAttribute("audio-id", id);
    document.body.append(player);
    await import(`${server}/player.js`);
    await new Promise((resolve, reject) => {
        player.addEventListener("loadedmetadata", resolve);
        player.addEventListener("error", ({ detail }) => reject(new Error(detail.message)));
    });
    for (const _ of ["drawn", "shown"]) await new Promise(requestAnimationFrame);
    const seconds = (performance.now() - began) / 1000;
    const canvas = player.shadowRoot.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    if (!data.some(Boolean)) throw new Error("Nothing was drawn.");
    return seconds;
}"""

DECODE = """async ({ server, id, sampleRate, duration }) => {
    const file = await (await fetch(`${server}/v1/audio/${id}/source`)).arrayBuffer();
    const began = performance.now();
    const sound = await new OfflineAudioContext(1, 1, sampleRate).decodeAudioData(file);
    if (Math.abs(sound.duration - duration) > 1) throw new Error("Only a part was decoded.");
    return (performance.now() - began) / 1000;
}"""


def store(server: str, mp3: Path) -> dict[str, Any]:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{server}/v1/audio", mp3.read_bytes()) as reply:
        return {**json.load(reply), "server": server}


def median_seconds(browser: Browser, script: str, audio: dict[str, Any], runs: int) -> float:
    times: list[float] = []
    for _ in range(runs):
        page = browser.new_page()
        page.goto(f"{audio['server']}/healthz")
        times.append(page.evaluate(script, audio))
        page.close()
    return round(statistics.median(times), 4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="an open service, such as http://127.0.0.1:8080")
    parser.add_argument("mp3", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    audio = store(arguments.server.rstrip("/"), arguments.mp3)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM", "/usr/bin/chromium"),
            args=["--no-proxy-server", "--disable-gpu"],
        )
        player = median_seconds(browser, SHOW, audio, arguments.runs)
        decoding = median_seconds(browser, DECODE, audio, arguments.runs)
    print(json.dumps({"playerSeconds": player, "decodeAudioDataSeconds": decoding}))


if __name__ == "__main__":
    main()
