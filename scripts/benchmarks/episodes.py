#!/usr/bin/env python3
"""Times a page of episodes in Chromium, from adding the players until they show true bars.

Prints seconds as JSON: `single` for one episode that is not stored, `twelve` for twelve, and
`added` for how much later a stored one shows beside those twelve than alone.
"""

import argparse
import json
import os

from playwright.sync_api import Browser, sync_playwright

SHOW = """async ({ server, players }) => {
    await import(`${server}/player.js`);
    const began = performance.now();
    return Promise.all(players.map((attributes) => new Promise((resolve, reject) => {
        const player = document.createElement("wavecrest-player");
        for (const name in attributes) player.setAttribute(name, attributes[name]);
        player.draw = (_, { lanes }) => {
            if (lanes[0].some(Boolean)) resolve((performance.now() - began) / 1000);
        };
        player.addEventListener("error", ({ detail }) => reject(new Error(detail.message)));
        document.body.append(player);
    })));
}"""


def show(browser: Browser, server: str, players: list[dict[str, str]]) -> list[float]:
    page = browser.new_page(viewport={"width": 900, "height": 1000})
    page.goto(f"{server}/healthz")
    times: list[float] = page.evaluate(SHOW, {"server": server, "players": players})
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="an open service, such as http://127.0.0.1:8080")
    parser.add_argument("id", help="of stored audio")
    parser.add_argument("url", help="of an episode, at the benchmarks' slow origin")
    arguments = parser.parse_args()
    stored = {"audio-id": arguments.id}
    episodes = [{"src": f"{arguments.url}?tag={number}"} for number in range(13)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM", "/usr/bin/chromium"),
            args=["--no-proxy-server", "--disable-gpu"],
        )
        for _ in "warming up", "measuring":
            [alone] = show(browser, arguments.server, [stored])
        [single] = show(browser, arguments.server, episodes[:1])
        *twelve, beside = show(browser, arguments.server, [*episodes[1:], stored])
    print(json.dumps({"single": single, "twelve": max(twelve), "added": max(beside - alone, 0)}))


if __name__ == "__main__":
    main()
