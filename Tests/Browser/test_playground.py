import os
import shlex
import subprocess
import urllib.error
from collections.abc import Callable
from pathlib import Path

import pytest
import sounds
from driver import Open, Player, assert_accessible, wait
from playwright.sync_api import Page, expect
from servers import DIRECT, File, Service, Site

NewPage = Callable[..., Page]

# The test site's strict policy refuses the `style` of a pasted iframe. The console names that
# style by its hash, which is that of "color-scheme: light dark".
REFUSED_IFRAME_STYLE = r"sha256-XxslPyTNBd6YxV\+UuqypQiO2HzaL7uIzsTI\+URBDRF4="


def settle(page: Page) -> None:
    """Waits until the player has loaded and every picture shows."""
    Player(page).ready()
    expect(page.locator("#analysis dd")).to_have_count(9)
    expect(page.locator("main [aria-busy=true]")).to_have_count(0)
    wait(page, lambda: page.evaluate("[...document.images].every((image) => image.naturalWidth)"))
    expect(page.locator(".problem:visible")).to_have_count(0)


def playground(new_page: NewPage, url: str, **options: object) -> Page:
    page = new_page(**options)
    page.goto(url)
    settle(page)
    return page


def pick(page: Page, label: str) -> None:
    page.locator("fieldset").get_by_text(label, exact=True).click()


def snippet(page: Page, kind: str) -> str:
    pick(page, kind)
    return page.locator("#snippet").inner_text()


def upload(page: Page, name: str, content: bytes) -> None:
    page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 340)])
def test_it_opens_on_the_demo(new_page: NewPage, service: Service, scheme: str, width: int) -> None:
    viewport = {"width": width, "height": 800}
    page = playground(new_page, service.url, color_scheme=scheme, viewport=viewport)
    page.get_by_role("button", name="Add a region").click()
    expect(page.locator("#facts")).to_contain_text("0:30")
    expect(page.locator("#gallery img")).to_have_count(9)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert_accessible(page)


def test_the_service_takes_every_option_on_offer(new_page: NewPage, service: Service) -> None:
    page = new_page()
    page.goto(service.url)
    queries = page.evaluate("""async () => {
        const { FIELDS } = await import("./playground/table.js");
        const { pictureQuery, readState } = await import("./playground/state.js");
        const { fieldsFor } = await import("./playground/fields.js");
        const queries = new Set();
        for (const style in FIELDS) {
            const shown = fieldsFor(style, {});
            const fields = FIELDS[style].map((f) => shown.find(({ name }) => name === f.name) ?? f);
            for (let turn = 0; turn < 8; turn++) {
                const values = fields.flatMap(({ name, type, range, slider, choices }) => {
                    const others = { flag: ["false", "true"], COLOR: ["f00,00f"] }[type];
                    const all = choices ?? slider ?? range ?? others;
                    return all ? [[name, all[turn % all.length]]] : [];
                });
                const extras = turn < 4 ? "" : "&marker=1-2,ff0000,A&selection=3-4&time=5";
                const state = readState(`style=${style}&${new URLSearchParams(values)}${extras}`);
                queries.add(`${new URLSearchParams(pictureQuery(state))}`);
            }
        }
        return [...queries];
    }""")
    assert len(queries) > 36
    for query in queries:
        assert b"<svg" in service.request(f"/v1/audio/demo/waveform.svg?{query}")


def test_the_address_keeps_the_state(new_page: NewPage, service: Service) -> None:
    page = playground(new_page, service.url)
    pick(page, "Dots")
    page.get_by_label("Dot size").fill("6")
    page.get_by_role("button", name="Add a point").click()
    page.get_by_label("Label of marker 1").fill("A, b & <c>")
    page.get_by_role("button", name="Zoom in").click()
    wait(page, lambda: "start=7.5" in page.evaluate("location.hash"))
    before = snippet(page, "Player")
    page.reload()
    settle(page)
    assert snippet(page, "Player") == before
    assert Player(page).viewport == (7.5, 22.5)
    expect(page.get_by_label("Dot size")).to_have_value("6")
    expect(page.get_by_label("Label of marker 1")).to_have_value("A, b & <c>")


def test_the_snippets_work(
    new_page: NewPage, visit: Open, service: Service, tmp_path: Path, expected_errors: list[str]
) -> None:
    expected_errors.append(REFUSED_IFRAME_STYLE)
    state = 'style=bars&count=40&axis=true&marker=1,ff0000,It\'s $(a) "b" <c>'
    page = playground(new_page, f"{service.url}/#{state}", permissions=["clipboard-read"])
    name = "-it's.wav"
    (tmp_path / name).write_bytes(sounds.tone(3))
    upload(page, name, sounds.tone(3))
    expect(page.locator("#name")).to_have_text(name)
    page.get_by_role("button", name="Add a point").click()
    label = 'It\'s $(a) "b" <c>'
    page.get_by_label("Label of marker 1").fill(label)

    fetched = service.request(shlex.split(snippet(page, "curl"))[-1].removeprefix(service.url))
    command = f'wavecrest() {{ "$0" "$@"; }}; {snippet(page, "Command")}'
    program = Path(os.environ["WAVECREST"]).resolve()
    subprocess.run(["sh", "-c", command, program], cwd=tmp_path, check=True, timeout=30)
    assert (tmp_path / "waveform.png").read_bytes() == fetched

    markup = snippet(page, "Player")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == markup
    elsewhere = visit(markup + snippet(page, "Iframe")).ready()
    for place in [elsewhere.element, elsewhere.page.frame_locator("iframe")]:
        expect(place.get_by_role("button", name=f"{label}, at 0:00")).to_be_attached()


def test_a_url_a_drop_and_a_recording(new_page: NewPage, service: Service, site: Site) -> None:
    page = playground(new_page, service.url, permissions=["microphone"])
    url = site.put(File(sounds.tone(20), {}), ".wav")
    page.get_by_label("URL of an audio file").fill(url)
    page.get_by_role("button", name="Load", exact=True).click()
    Player(page).until("p.duration === 20")
    assert f"url={url}" in snippet(page, "Image")

    page.evaluate(
        """(bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.wav"));
            document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        list(sounds.tone(0.5)),
    )
    Player(page).until("p.duration === 0.5")

    page.get_by_role("button", name="Record").click()
    expect(Player(page).part("current-time")).not_to_have_text("0:00")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator("#name")).to_have_text("recording.webm")
    settle(page)


def test_errors_are_in_the_services_words(
    new_page: NewPage, service: Service, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 4(00|15)")
    page = playground(new_page, service.url)
    with page.expect_response("**/v1/audio") as refusal:
        upload(page, "notes.mp3", b"<html>Not audio</html>")
    expect(page.locator("#problem")).to_have_text(refusal.value.json()["detail"])
    with page.expect_response(lambda reply: "background=blurple" in reply.url) as refusal:
        page.get_by_label("Background", exact=True).fill("blurple")
        page.keyboard.press("Tab")
    expect(page.locator("#snapshot .problem")).to_have_text(refusal.value.json()["detail"])


def test_a_closed_service_asks_for_a_key_and_shares_no_token(
    new_page: NewPage, visit: Open, closed: Service, expected_errors: list[str]
) -> None:
    expected_errors.extend(["status of 401", REFUSED_IFRAME_STYLE])
    page = playground(new_page, closed.url)
    upload(page, "tone.wav", sounds.tone(20))
    expect(page.get_by_role("dialog")).to_be_visible()
    assert_accessible(page)
    for key in ["wrong", closed.key]:
        page.get_by_label("API key").fill(key)
        with page.expect_response("**/v1/audio?*"):
            page.get_by_role("button", name="Unlock").click()
    Player(page).until("p.duration === 20")
    wait(page, lambda: "id=" in page.evaluate("location.hash"))
    settle(page)
    assert closed.key not in page.content() + page.evaluate("location.href")

    own = Player(page).get("p.token")
    assert not own.startswith("0~"), "The page's own token must expire."
    assert own not in page.locator("#open-png").get_attribute("href")
    with page.expect_download() as download:
        page.get_by_role("link", name="PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    def completed(kind: str) -> str:
        text = snippet(page, kind)
        assert "TOKEN" in text
        assert own.split("~")[-1] not in text
        command = [
            os.environ["WAVECREST"],
            *page.locator("#token-command").inner_text().split()[1:],
        ]
        settings = {"WAVECREST_API_KEYS": closed.key}
        return text.replace(
            "TOKEN", subprocess.check_output(command, env=settings, text=True).strip()
        )

    for picture in [completed("Image").split('"')[1], shlex.split(completed("curl"))[-1]]:
        DIRECT.open(picture).close()
        with pytest.raises(urllib.error.HTTPError, match=r"40[13]"):
            DIRECT.open(picture.replace("waveform.svg", "source").replace("waveform.png", "source"))
    pasted = visit(completed("Player") + completed("Iframe"), closed)
    framed = pasted.page.frame_locator("iframe").locator("wavecrest-player")
    for player in [pasted, Player(pasted.page, framed)]:
        player.ready().button("Play").click()
        player.until("p.currentTime > 0")


def test_a_pasted_player_is_the_preview_and_plays_it_all(
    new_page: NewPage, visit: Open, service: Service
) -> None:
    page = playground(new_page, f"{service.url}/#count=8&color=f00")
    preview, pasted = Player(page), visit(snippet(page, "Player")).ready()
    look = "[p.clientHeight, p.getAttribute('zoom')]"
    assert pasted.get(look) == preview.get(look)
    assert pasted.pixel(0.3) == preview.pixel(0.3) != [0, 0, 0, 0]

    preview.get("p.currentTime = 12")
    page.get_by_role("button", name="Zoom in").click()

    def placed(kind: str) -> list[str]:
        return [name for name in ["time", "start", "end"] if f"{name}=" in snippet(page, kind)]

    assert placed("Image") == ["time", "start", "end"]
    assert placed("Player") == placed("Iframe") == []
    page.get_by_label("Start at the playhead").check()
    assert placed("Player") == placed("Iframe") == ["time", "start", "end"]


def test_an_upload_keeps_its_name(new_page: NewPage, service: Service) -> None:
    page = playground(new_page, service.url)
    upload(page, "take 2.wav", sounds.tone(3))
    wait(page, lambda: "id=" in page.evaluate("location.hash"))
    page.reload()
    expect(page.locator("#name")).to_have_text("take 2.wav")
    assert shlex.split(snippet(page, "Command"))[2] == "take 2.wav"


def test_the_editors_show_what_is_used(new_page: NewPage, service: Service) -> None:
    page = playground(new_page, f"{service.url}/#color=gold,tomato,orchid")
    for label, color in {"Colour": "#ffd700", "Background": "#ffffff"}.items():
        expect(page.get_by_label(f"Pick: {label}")).to_have_value(color)
    page.get_by_role("button", name="Add a point").click()
    start, problem = page.get_by_label("Start of marker 1"), page.locator("#marker-problem")
    expect(start).to_have_value("0")
    start.fill("abc")
    start.blur()
    expect(problem).to_contain_text("Start of marker 1 must be a time")
    start.fill("0:12")
    expect(problem).to_be_hidden()
    assert "marker=12," in snippet(page, "Image")
