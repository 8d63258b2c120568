import os
import re
import threading
from collections.abc import Callable, Iterator
from typing import Any

import pytest
import sounds
from driver import RECORD_EVENTS, Player
from playwright.sync_api import Browser, Page, expect, sync_playwright
from servers import PATIENCE, File, Service, Site, run_service

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def service(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Service]:
    with run_service(tmp_path_factory.mktemp("open")) as running:
        yield running


@pytest.fixture(scope="session")
def closed(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Service]:
    with run_service(tmp_path_factory.mktemp("closed"), "browser-tests-" + "k" * 32) as running:
        yield running


@pytest.fixture(scope="session")
def site() -> Iterator[Site]:
    with Site() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def audio_id(service: Service) -> str:
    """100 seconds, so that a place across the player reads as a time."""
    return service.store(sounds.swells())["id"]


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM", "/usr/bin/chromium"),
            args=[
                "--autoplay-policy=no-user-gesture-required",
                "--use-fake-device-for-media-stream",
                "--no-proxy-server",
                "--disable-gpu",
                # Each test has a new window, and these would double what that costs.
                "--disable-features=SpareRendererForSitePerProcess,PreloadTopChromeWebUI,"
                "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup",
            ],
        )


@pytest.fixture
def expected_errors() -> list[str]:
    """Patterns of the console errors that a test provokes. Any other fails it."""
    return []


@pytest.fixture
def new_page(browser: Browser, expected_errors: list[str]) -> Iterator[Callable[..., Page]]:
    pages: list[Page] = []
    errors: list[str] = []

    def create(**options: Any) -> Page:
        page = browser.new_page(**{"viewport": {"width": 1000, "height": 700}, **options})
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(RECORD_EVENTS)
        page.on("console", lambda said: errors.append(said.text) if said.type == "error" else None)
        page.on("pageerror", lambda error: errors.append(f"{error}\n{error.stack}"))
        pages.append(page)
        return page

    yield create
    for page in pages:
        page.context.close()
    assert [e for e in errors if not any(re.search(known, e) for known in expected_errors)] == []


@pytest.fixture
def visit(new_page: Callable[..., Page], site: Site, service: Service) -> Callable[..., Player]:
    """Opens markup on another origin than the service's, under a strict policy."""

    def open_page(body: str, server: Service = service, **options: Any) -> Player:
        policy = (
            f"default-src 'none'; script-src {server.url}; connect-src {server.url}; "
            f"media-src {server.url} 'self' blob: {site.url.replace('127.0.0.1', 'localhost')}; "
            f"frame-src {server.url}; img-src 'self' blob:; require-trusted-types-for 'script'"
        )
        html = f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>Site</title>
            <script type="module" src="{server.url}/player.js"></script>
            <main><h1>Site</h1>{body}</main>"""
        headers = {"Content-Type": "text/html", "Content-Security-Policy": policy}
        page = new_page(**options)
        page.goto(site.put(File(html.encode(), headers)))
        return Player(page)

    return open_page


@pytest.fixture
def show(visit: Callable[..., Player], audio_id: str) -> Callable[..., Player]:
    """A loaded player of the 100 seconds, whose waveform is 800 points wide."""

    def open_player(attributes: str = "", after: str = "", **options: Any) -> Player:
        fixed = f'audio-id="{audio_id}" controls="none" width="800"'
        markup = f"<wavecrest-player {attributes} {fixed}></wavecrest-player>{after}"
        return visit(markup, **options).ready()

    return open_player
