"""Drives a player as a visitor and as a page's script would."""

import time
from collections.abc import Callable
from typing import Any

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Locator, Page
from servers import PATIENCE

# Keeps the players' events. They do not bubble, but they can be captured.
RECORD_EVENTS = """
window.events = [];
for (const type of `play playing pause ended seeked statechange progress error detailerror marker
    scrubstart scrubend viewportchange selectionchange recordingchange recorded
    chapterchange`.split(/\\s+/)) {
  addEventListener(type, (event) => {
    if (event.target.localName === "wavecrest-player") events.push([type, event.detail]);
  }, true);
}
"""


def wait(page: Page, condition: Callable[[], Any], what: str = "the condition") -> Any:
    """Playwright's own polling needs eval, which the pages' policy forbids."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        page.wait_for_timeout(25)
    return value


def assert_accessible(page: Page) -> None:
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert results.violations_count == 0, results.generate_report()


class Player:
    def __init__(self, page: Page, element: Locator | None = None) -> None:
        self.page = page
        self.element = element or page.locator("wavecrest-player").first
        self.slider = self.element.locator("[role=slider]")

    def get(self, expression: str, argument: Any = None) -> Any:
        """Evaluates with the element as `p`."""
        return self.element.evaluate(f"async (p, argument) => ({expression})", argument)

    def until(self, expression: str) -> Any:
        return wait(self.page, lambda: self.get(expression), expression)

    def part(self, name: str) -> Locator:
        return self.element.locator(f"[part~={name}]")

    def button(self, name: str) -> Locator:
        return self.element.get_by_role("button", name=name, exact=True)

    def events(self, kind: str) -> list[Any]:
        return [detail for name, detail in self.get("events") if name == kind]

    def frames(self, count: int = 3) -> None:
        self.get(", ".join(["await new Promise(requestAnimationFrame)"] * count))

    def ready(self) -> "Player":
        """Waits for the peaks and for the modules that load on demand."""
        self.until("p.state === 'loaded'")
        self.get("p.ready")
        self.frames()
        return self

    def spy(self) -> None:
        """Has each drawn frame noted in `seen`, and counted in `drawn`."""
        self.get("""void (window.drawn = 0, p.draw = (context, frame) => {
            const { level, progress, growth, lanes } = frame;
            window.seen = { level, progress, growth, levels: [...lanes[0]] };
            drawn++;
        })""")
        self.until("drawn")

    def at(self, across: float, down: float = 0.5) -> tuple[float, float]:
        box = self.slider.bounding_box()
        assert box
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, across: float, down: float = 0.5) -> None:
        self.page.mouse.click(*self.at(across, down))

    def drag(self, start: float, end: float, release: bool = True) -> None:
        self.page.mouse.move(*self.at(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(end), steps=4)
        if release:
            self.page.mouse.up()

    def touch(self, *fingers: tuple[tuple[float, float], tuple[float, float]]) -> None:
        """Moves each finger from its first point to its second."""
        session = self.page.context.new_cdp_session(self.page)
        steps = 8
        for step in range(steps + 1):
            share = step / steps
            points = [
                {"id": index, "x": a[0] + (b[0] - a[0]) * share, "y": a[1] + (b[1] - a[1]) * share}
                for index, (a, b) in enumerate(fingers)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.frames(1)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        self.frames()

    def pixel(self, across: float, down: float = 0.5) -> list[int]:
        return self.part("canvas").evaluate(
            """(canvas, [x, y]) => {
                const copy = new OffscreenCanvas(1, 1).getContext("2d");
                const { width, height } = canvas;
                copy.drawImage(canvas, -Math.floor(x * width), -Math.floor(y * height));
                return [...copy.getImageData(0, 0, 1, 1).data];
            }""",
            [across, down],
        )

    @property
    def time(self) -> float:
        return self.get("p.currentTime")

    @property
    def viewport(self) -> tuple[float, float]:
        return tuple(self.get("[p.viewport.start, p.viewport.end]"))


Open = Callable[..., Player]
