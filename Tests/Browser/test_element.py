"""The player as a part of a page: media, size, colours and lifetime."""

import threading
from collections.abc import Callable

import sounds
from driver import Open, Player, wait
from playwright.sync_api import Page, expect
from pytest import approx
from servers import File, Service, Site

TALL_PAGE = "<p>Text</p>" * 200


def test_it_acts_as_a_media_element(show: Open) -> None:
    player = show('time="99.5"')
    player.get("Object.assign(p, {volume: 0.5, playbackRate: 2}).play()")
    player.until("p.ended")
    assert player.get("[p.media.volume, p.media.playbackRate, p.paused]") == [0.5, 2, True]
    wait(player.page, lambda: player.events("ended"))
    assert [len(player.events(kind)) for kind in ["play", "pause", "ended"]] == [1, 1, 1]
    player.get("p.play()")
    assert player.time < 50


def test_start_and_end_make_a_clip(show: Open) -> None:
    player = show('start="10" end="10.5"')
    assert (player.viewport, player.time) == ((10, 10.5), 10)
    assert player.get("p.ended") is False
    player.get("p.play()")
    wait(player.page, lambda: player.events("ended"))
    assert player.get("[p.paused, p.ended, p.currentTime]") == [True, True, approx(10.5, abs=0.01)]
    assert player.get("(p.currentTime = 10.2, p.ended)") is False


def test_a_loop_goes_back_to_start(show: Open) -> None:
    player = show('start="99.5" loop')
    player.get("p.play()")
    wait(player.page, lambda: len(player.events("seeked")) >= 4, "a few rounds")
    player.until("!p.paused && p.currentTime >= 99.5")


def test_it_drives_the_pages_own_media(visit: Open, site: Site) -> None:
    first, second = (site.put(File(sounds.tone(seconds), {})) for seconds in (20, 3))
    video = f'<video id="film" src="{first}"></video>'
    player = visit(f'<wavecrest-player for="film"></wavecrest-player>{video}').ready()
    player.click(0.5)
    assert player.get("film.currentTime") == approx(10, abs=0.1)
    player.get("film.play()")
    player.button("Pause").click()
    assert player.get("film.paused")
    player.get("film.src = argument", second)
    player.until("p.state === 'loaded' && p.duration === 3")
    assert player.get("(p.remove(), await 0, film.src)") == second


def test_a_for_that_names_no_media_is_an_error_until_it_does(visit: Open, site: Site) -> None:
    player = visit('<wavecrest-player for="typo"></wavecrest-player><p id="text"></p>')
    expect(player.part("message")).to_contain_text('"typo" names no element')
    player.get("p.setAttribute('for', 'text')")
    expect(player.part("message")).to_contain_text('"text" is a <p>')
    assert [error["code"] for error in player.events("error")] == ["invalid-option"] * 2
    url = site.put(File(sounds.tone(3), {}))
    player.get("text.replaceWith(Object.assign(new Audio(argument), {id: 'text'}))", url)
    player.until("p.state === 'loaded' && p.duration === 3 && !p.error")


def test_for_waits_while_the_page_is_parsed(
    new_page: Callable[..., Page], site: Site, service: Service
) -> None:
    first = f"""<!doctype html><script async type="module" src="{service.url}/player.js"></script>
        <wavecrest-player for="late"></wavecrest-player>"""
    second = f'<audio id="late" src="{site.put(File(sounds.tone(3), {}))}"></audio>'
    html = first.ljust(2000) + second.rjust(2000)
    gate = threading.Event()
    page = new_page()
    url = site.put(File(html.encode(), {"Content-Type": "text/html"}, gate=gate))
    page.goto(url, wait_until="commit")
    player = Player(page)
    player.until("p.ready && (await p.ready, true)")
    assert player.get("[document.readyState, p.error]") == ["loading", None]
    gate.set()
    player.until("p.duration === 3")
    assert player.events("error") == []


def test_a_long_error_shows_whole_in_a_narrow_player(visit: Open) -> None:
    markup = f'<wavecrest-player for="{"a-long-id-" * 12}" width="380"></wavecrest-player>'
    player = visit(markup)
    expect(player.part("message")).to_contain_text("names no element")
    text, shown = player.part("message").evaluate("(m) => [m.scrollHeight, m.clientHeight]")
    assert 64 < text == shown <= player.get("p.clientHeight")
    player.get("p.removeAttribute('for')")
    player.until("p.clientHeight === 64")


def test_the_button_is_level_with_a_waveform_above_an_axis(visit: Open, audio_id: str) -> None:
    player = visit(f'<wavecrest-player audio-id="{audio_id}" axis></wavecrest-player>').ready()
    button, slider = player.button("Play").bounding_box(), player.slider.bounding_box()
    assert button["y"] + button["height"] / 2 == slider["y"] + (slider["height"] - 20) / 2


def test_it_follows_its_size_and_the_screens_density(show: Open) -> None:
    player = show('waveform-style="scrubber"', device_scale_factor=2)
    player.spy()
    expect(player.part("canvas")).to_have_attribute("width", "1600")
    assert player.get("seen.levels.length") == 160
    player.page.set_viewport_size({"width": 416, "height": 400})
    expect(player.part("canvas")).to_have_attribute("width", "800")
    assert player.get("seen.levels.length") == 80


def test_colours_come_from_css_and_follow_it(show: Open) -> None:
    player = show('count="2" progress="0.5"')
    assert player.pixel(0.25) == [0x2F, 0x7C, 0xF6, 255]
    assert player.pixel(0.75) == approx([0x74, 0x78, 0x7F, 204], abs=2)
    player.get("document.body.style.setProperty('--wavecrest-color', 'red')")
    wait(player.page, lambda: player.pixel(0.25) == [255, 0, 0, 255])
    player.get("p.setAttribute('color', '0f0')")
    wait(player.page, lambda: player.pixel(0.25) == [0, 255, 0, 255])


def test_it_draws_nothing_while_idle_or_off_screen(show: Open) -> None:
    player = show("", TALL_PAGE)
    player.spy()

    def draws() -> bool:
        before = player.get("drawn")
        player.frames(20)
        return player.get("drawn") > before

    wait(player.page, lambda: not draws())
    player.get("p.play()")
    assert draws()
    player.get("scrollTo(0, 300)")
    wait(player.page, lambda: not draws())
    player.get("scrollTo(0, 0)")
    wait(player.page, draws)


def test_moving_keeps_it_playing_and_removal_frees_it(show: Open) -> None:
    player = show('zoom selectable movement="reactive" markers=\'[{"time": 1}]\'')
    page = player.page
    player.get("p.play()")
    assert player.get("(document.body.append(p), await 0, [p.paused, p.state])") == [
        False,
        "loaded",
    ]
    page.evaluate("""() => {
        const player = document.querySelector("wavecrest-player");
        window.held = new WeakRef(player);
        window.sound = player.media;
        player.remove();
    }""")
    assert page.evaluate("[sound.paused, sound.src]") == [True, ""]
    # A player made by script, to which the test holds no handle.
    page.evaluate("""async () => {
        const player = document.body.appendChild(held.deref().cloneNode());
        window.held = new WeakRef(player);
        await player.ready;
        await player.play();
        player.remove();
    }""")
    wait(page, lambda: page.request_gc() or page.evaluate("!held.deref()"), "collection")


def test_properties_set_before_the_upgrade_are_kept(show: Open) -> None:
    player = show()
    made = player.get("""(() => {
        const early = document.implementation
            .createHTMLDocument().createElement("wavecrest-player");
        early.amplitudes = new Float32Array([0.5, 1]);
        document.body.append(early);
        return [early.state, early.getAttribute("amplitudes")];
    })()""")
    assert made == ["loaded", "[0.5,1]"]


def test_frames_reuse_their_buffers(show: Open) -> None:
    player = show('waveform-style="dancingBars" movement="combined" count="40"')
    player.get("p.play()")
    player.get("""void (window.buffers = new Set(), window.drawn = 0, p.draw = (context, frame) => {
        buffers.add(frame).add(frame.lanes[0]).add(frame.style);
        drawn++;
    })""")
    player.until("drawn")
    # Loading the sound may lay the frame out again, but playing it must not.
    player.until("""(buffers.clear(), drawn = 0, await new Promise((done) => setTimeout(done, 400)),
        drawn > 2 && buffers.size === 3)""")
