"""The iframe page, and players on a closed service."""

import hashlib
import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin

import pytest
import sounds
from driver import Open, Player, assert_accessible
from playwright.sync_api import Page, expect
from servers import File, Service, Site


def plays_and_zooms(player: Player) -> None:
    player.ready().button("Play").click()
    player.until("p.currentTime > 0")
    player.button("Pause").click()
    with player.page.expect_response(lambda reply: "start=20" in reply.url) as finer:
        player.get("p.viewport = {start: 20, end: 24}")
    assert finer.value.status == 200


def framed(visit: Open, url: str, server: Service) -> Player:
    page = visit(
        f'<iframe title="Player" width="500" height="90" src="{url}"></iframe>', server
    ).page
    return Player(page, page.frame_locator("iframe").locator("wavecrest-player"))


def test_it_fits_an_iframe_and_takes_options(visit: Open, service: Service, audio_id: str) -> None:
    query = "style=dots&color=f00&marker=48-1:10,orange,Verse"
    player = framed(visit, f"{service.url}/v1/audio/{audio_id}/embed?{query}", service)
    expect(player.button("Verse, 0:48 to 1:10")).to_be_attached()
    expect(player.element).to_have_attribute("waveform-style", "dots")
    size = player.get(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert size == [500, 90]
    assert player.get("p.clientHeight") > 70
    plays_and_zooms(player)


def test_store_none_holds_for_the_player_too(visit: Open, service: Service, site: Site) -> None:
    audio = sounds.tone(7.25)
    query = urlencode({"url": site.put(File(audio, {})), "store": "none"})
    framed(visit, f"{service.url}/v1/embed?{query}", service).until("p.duration === 7.25")
    with pytest.raises(HTTPError, match="404"):
        service.request(f"/v1/audio/{hashlib.sha256(audio).hexdigest()}")


def test_a_link_has_a_preview_and_text_stays_text(
    new_page: Callable[..., Page], service: Service
) -> None:
    text = "\"'><img src=x>{{audio}}</title>"
    page = new_page()
    page.goto(f"{service.url}/v1/audio/demo/embed?{urlencode({'title': text})}")
    Player(page).ready()
    assert page.title() == text
    expect(page.locator("img")).to_have_count(0)
    image = page.locator("[property='og:image']").get_attribute("content")
    assert image.startswith(service.url)
    header = service.request(image.removeprefix(service.url))[16:24]
    assert header == (1200).to_bytes(4, "big") + (630).to_bytes(4, "big")
    assert_accessible(page)


def test_without_scripts_it_shows_a_picture(
    new_page: Callable[..., Page], service: Service
) -> None:
    page = new_page(java_script_enabled=False, viewport={"width": 500, "height": 120})
    page.goto(f"{service.url}/v1/audio/demo/embed")
    assert page.locator("img").evaluate("(image) => image.naturalWidth") > 0
    for selector in ["img", "audio[controls]"]:
        box = page.locator(selector).bounding_box()
        assert box
        assert box["height"] >= 40
        assert box["y"] + box["height"] <= 120


def test_a_token_opens_a_closed_service_to_the_player(
    visit: Open, closed: Service, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 401")
    audio = closed.store(sounds.swells())
    player = visit(f'<wavecrest-player audio-id="{audio["id"]}"></wavecrest-player>', closed)
    player.until("p.error?.code === 'unauthorized'")
    player.get("p.token = argument", audio["token"])
    plays_and_zooms(player)


def test_a_token_that_has_expired_is_named_as_the_cause(
    visit: Open, closed: Service, expected_errors: list[str]
) -> None:
    expected_errors.append("status of 403")
    audio = closed.store(sounds.swells())
    markup = f'<wavecrest-player audio-id="{audio["id"]}" token="{audio["token"]}">'
    player = visit(f"{markup}</wavecrest-player>", closed).ready()
    lines = f"token\n{audio['id']}\n1\nsource".encode()
    mac = urlsafe_b64encode(hmac.digest(closed.key.encode(), lines, "sha256")).decode()
    player.get("p.token = argument", f"1~source~{mac.rstrip('=')}")
    player.button("Play").click()
    player.until("p.error?.code === 'signature-expired'")


def test_a_signed_embed_plays_and_zooms(visit: Open, closed: Service) -> None:
    link = closed.store(sounds.swells())["links"]["embed"]
    plays_and_zooms(framed(visit, urljoin(closed.url, link), closed))


def test_with_no_right_to_the_sound_none_is_asked_for(show: Open) -> None:
    player = show('muted-source controls="all"')
    expect(player.button("Play")).to_be_hidden()
    player.slider.press("Space")
    assert player.get("p.play().catch((error) => error.name)") == "NotSupportedError"
    assert player.get("p.media.src") == ""
