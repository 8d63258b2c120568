"""The requests and commands that record.py puts to a release.

A case may have these members beside its request or command:

    file, text   The body or the standard input: a file of sample_files.py, or this text.
    headers      Request headers.
    varies       Names of members and headers that are not recorded, since no release promises them.
    tolerance    How far numbers may move, where that is not answers.TOLERANCE.
    hasText      The PNG has letters, whose pixels depend on the system's fonts.

`{origin}` stands for the address of a server that offers the input files.
"""

import shlex
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from program import Case
from sample_files import ENCODINGS

KEY = "0123456789abcdef0123456789abcdef"
BEARER = {"Authorization": f"Bearer {KEY}"}
YEAR_2100 = 4102444800
SMALL = "width=160&height=48"
STYLES = "mirroredBars bars dancingBars line dots circular scrubber classic wave".split()
LOSSLESS = ("aiff", "caf", "au", "w64", "rf64", "flac", "alac.m4a", "wv")
# An entry takes more room whenever summaries gain a field.
USAGE = ["bytes", "pinnedBytes"]
# The lifetime of a URL's reply counts down.
FRESHNESS = ["Cache-Control"]

DRAWINGS = [
    "color=gold,tomato,orchid&background=14161b&count=20&spacing=4&cornerRadius=3",
    "time=1&unplayedColor=0004&barWidth=5",
    "movement=reactive&time=0.7&boost=2",
    "movement=combined&progress=0.7",
    "movement=idle&style=dots&dotSize=3",
    "direction=rtl&style=scrubber&progress=0.3&selection=0.5-1",
    "channels=split&style=classic&normalize",
    "measure=peak&scale=db&floor=-40&bins=400&resample=mean",
    "start=0.5&end=1&normalize=file&style=line&thickness=3",
    "style=classic&start=0.2&end=0.203",
    "style=circular&innerRadius=0.3&count=24&marker=1&marker=2-3,teal",
    "style=dancingBars&time=0.7&movement=reactive",
    "style=wave&layers=3&layerOffset=2&layerPhase=1&fade&strength=15&frequency=9&phase=1",
    "style=wave&envelope=none&period=0&thickness=2",
]
VIEWS = [
    "peaks",
    "peaks?count=12&channels=split",
    "peaks?perSecond=4&normalize=false",
    "peaks?count=8&start=0:00.5&end=1&normalize=file",
    "peaks?count=8&scale=db&floor=-50",
    "peaks?count=8&bins=64&resample=mean",
    "peaks?count=16&start=0.2&end=0.201",
    "peaks?COUNT=4&utm_source=mail&v=2",
    "peaks?format=wavesurfer&count=20",
    "peaks?format=audiowaveform&samplesPerPixel=1024",
    "peaks?format=audiowaveform&pixelsPerSecond=5&bits=16&channels=split",
    *(f"peaks?format={name}" for name in ["telegram", "discord", "whatsapp", "matrix"]),
    "peaks.dat",
    "peaks.dat?bits=16&samplesPerPixel=500&channels=split",
    "peaks.events?count=6",
    "waveform.svg",
    "waveform.png",
    f"waveform.png?{SMALL}&dpr=2",
    "waveform.svg?axis&title=%3CA%20%26%20%22B%27%3E&marker=1,,%3Cb%3E%20%C3%A9&marker=2-3,teal,Two",
    *(
        f"waveform.{form}?{SMALL}&{options}"
        for options in [*(f"style={style}&progress=0.4" for style in STYLES), *DRAWINGS]
        for form in ["svg", "png"]
    ),
    f"spectrum.png?{SMALL}&color=teal",
    "spectrum.svg?axis&title=Bands",
    f"spectrum.svg?{SMALL}&bands=all&fftSize=64",
    *(
        f"spectrogram.png?width=80&height=32&palette={name}"
        for name in ["magma", "viridis", "grey"]
    ),
    "analysis",
    "analysis?start=1&end=3&clipThreshold=-6&silenceThreshold=-40&silenceDuration=0.1",
    "check?minDuration=1&maxDuration=10&sampleRate=8000&channelCount=2&allowWarnings",
    "check?minLoudness=-5&maxLoudness=-4&maxTruePeak=-1&maxClippedSamples=0&maxSilence=0.5",
    "check?maxLeadingSilence=1&maxTrailingSilence=1",
    "embed",
    "embed?style=line&color=red&title=%3Cb%3E%26%27&marker=1,,One&axis",
]
# Decibels are written with two decimals, so one may round the other way on another processor.
SPECTRA = [
    "spectrum",
    "spectrum?time=0.7&fftSize=256&window=hamming&bands=8&frequencyScale=mel",
    "spectrum?start=2&end=3&window=blackmanHarris&bands=6&minFrequency=100&maxFrequency=3000",
    "spectrum?bands=all&fftSize=64&window=rectangular&floor=-60&ceiling=-10",
    "spectrogram?count=6&bands=5&frequencyScale=linear",
    "spectrogram?format=wavesurfer&count=4&fftSize=64",
]
REFUSED_VIEWS = [
    "peaks?cuont=5",
    "peaks?count=0",
    "peaks?count=5&perSecond=2",
    "peaks?start=99",
    "peaks?start=2&end=1",
    "peaks.events?start=99",
    "waveform.png?width=100000",
    "waveform.svg?color=nocolor",
    "waveform.svg?style=dots&cornerRadius=2",
    "spectrum?fftSize=1000",
    "check?minLoudness=-5&maxLoudness=-10",
]


def http(request: str, **members: Any) -> Case:
    return {"request": request, **members}


def run(line: str, **members: Any) -> Case:
    return {"command": shlex.split(line), **members}


def views(ids: dict[str, str]) -> list[Case]:
    """Every view and style of stored audio, and the refusals of bad options."""
    audio = f"/v1/audio/{ids['stereo.wav']}"
    return [
        http("POST /v1/audio", file="stereo.wav"),
        *(http(f"GET {audio}/{view}") for view in VIEWS + REFUSED_VIEWS),
        *(http(f"GET {audio}/{view}", tolerance=0.01) for view in SPECTRA),
        http(f"GET {audio}/waveform.png?width=300&height=80&axis&marker=1,,One", hasText=True),
        http(f"GET {audio}/spectrogram.png?width=240&height=100&axis", hasText=True),
        http(f"GET {audio}/peaks?count=300", headers={"Accept-Encoding": "gzip"}),
        http(f"GET {audio}/peaks", headers={"If-None-Match": "*"}),
        http(f"HEAD {audio}/waveform.png"),
        http(f"GET {audio}/source", headers={"Range": "bytes=0-63"}),
        http(f"GET {audio}/source", headers={"Range": "bytes=9999999-"}),
        http("GET /v1/audio/demo"),
        http("GET /v1/audio/demo/peaks?count=20"),
        http(f"GET /v1/wave.svg?{SMALL}&layers=2&color=red,blue&fade"),
        http(f"GET /v1/wave.png?{SMALL}&time=0.25"),
    ]


def routes(ids: dict[str, str]) -> list[Case]:
    """Each way to send audio, each format, storing, and the routes that have no audio."""
    tiny = f"/v1/audio/{ids['tiny.wav']}"
    url = "url=http://{origin}/short.wav"
    every_view = [
        *(f"{view}?count=4" for view in ["peaks", "peaks.events", "waveform.svg"]),
        *(f"{view}?{SMALL}" for view in ["waveform.png", "spectrum.png", "spectrum.svg"]),
        "spectrogram.png?width=40&height=16",
        "spectrogram?count=2&bands=2",
        "spectrum?bands=2",
        "peaks.dat?bits=8",
        "analysis?start=0",
        "check?maxDuration=1",
    ]
    form = {"Content-Type": "multipart/form-data; boundary=edge"}
    return [
        http("POST /v1/peaks?count=4&store=none", file="tiny.wav"),
        http(f"GET {tiny}"),
        http("POST /v1/audio?store=summary", file="tiny.wav"),
        http(f"GET {tiny}/source"),
        http(f"GET {tiny}/spectrum"),
        http("POST /v1/audio", file="form", headers=form),
        http(f"GET {tiny}/source"),
        http(f"PUT {tiny}/pin"),
        http("GET /v1/cache", varies=USAGE),
        http("DELETE /v1/cache", varies=USAGE),
        http(f"DELETE {tiny}/pin"),
        http(f"DELETE {tiny}"),
        http(f"GET {tiny}/peaks"),
        *(http(f"POST /v1/{view}", file="short.wav") for view in every_view),
        *(http(f"PUT /v1/{view}", file="short.wav") for view in every_view),
        *(http(f"GET /v1/{view}&{url}", varies=FRESHNESS) for view in every_view),
        http(f"GET /v1/source?{url}", headers={"Range": "bytes=-16"}, varies=FRESHNESS),
        http(f"GET /v1/embed?{url}"),
        http("POST /v1/audio", text='{"url": "http://{origin}/tiny.wav"}'),
        http("GET /v1/peaks?url=http://{origin}/missing.wav"),
        # Lossy decoders differ a little from one version of their library to the next.
        *(
            http(
                "POST /v1/peaks?count=5&normalize=false",
                file=name,
                **({} if name.endswith(LOSSLESS) else {"tolerance": 0.002}),
            )
            for name in ENCODINGS
        ),
        *(http("POST /v1/audio", file=name) for name in ENCODINGS),
        http("POST /v1/peaks?count=4", file="cut.wav"),
        http("POST /v1/peaks.dat", file="cut.wav"),
        http("POST /v1/check", file="cut.wav"),
        http("POST /v1/waveform.svg?count=4&time=6", file="levels.json"),
        http("POST /v1/waveform.svg?count=4", file="levels-with-bom.json"),
        http("POST /v1/waveform.svg?movement=idle&count=4", text="[]"),
        # The wording of this refusal lists the formats that are read.
        http("POST /v1/peaks", file="notes.txt", varies=["detail"]),
        http("POST /v1/peaks", text=""),
        http("POST /v1/audio", text='{"link": 1}'),
        http("POST /v1/peaks", file="tiny.wav", headers={"Origin": "https://example.com"}),
        http("GET /v1/peaks"),
        http("GET /v1/audio/1234/peaks"),
        http("GET /v1/nothing", varies=["detail"]),
        http("PATCH /v1/peaks"),
        http("OPTIONS /v1/peaks", headers={"Origin": "https://example.com"}),
        http("GET /healthz", varies=["version"]),
        http("GET /readyz", varies=["version"]),
        http("GET /metrics"),
        http("GET /", varies=["page"]),
        http("GET /player.js", varies=["text"]),
        http("GET /openapi.yaml", varies=["text"]),
    ]


def filling(ids: dict[str, str]) -> list[Case]:
    """The requests that write the kept store."""
    outlived = f"/v1/audio/{ids['short.flac']}"
    return [
        http("POST /v1/audio?pin=summary", file="short.flac"),
        http(f"GET {outlived}/analysis"),
        http(f"GET {outlived}/spectrum"),
        http("DELETE /v1/cache"),  # Takes the source, and leaves the pinned summary.
        http("POST /v1/audio?pin=true", file="short.wav"),
        http(f"GET /v1/audio/{ids['short.wav']}/analysis"),
        http("POST /v1/audio", file="short.mp3"),
        http("POST /v1/audio?store=summary", file="short.opus"),
        http("POST /v1/audio?store=summary", file="cut.wav"),
    ]


def store(ids: dict[str, str], url: str) -> list[Case]:
    """Reads back all that the kept store holds. `url` is the one that it has links for."""
    outlived = f"/v1/audio/{ids['short.flac']}"
    pinned = f"/v1/audio/{ids['short.wav']}"
    names = ["short.flac", "short.wav", "short.mp3", "short.opus", "cut.wav", "tiny.wav"]
    return [
        http("GET /v1/cache", varies=USAGE),
        http(f"GET {outlived}/analysis"),
        http(f"GET {outlived}/spectrum"),
        http(f"GET {outlived}/spectrum?time=0.1"),
        http(f"GET {pinned}/analysis"),
        http(f"GET /v1/peaks?count=4&url={quote(url, safe='')}"),
        http(f"GET /v1/peaks?count=4&cacheKey=episode&url={quote(url + '?sig=new', safe='')}"),
        *(
            http(f"GET /v1/audio/{ids[name]}{view}")
            for name in names
            for view in ["", "/peaks?count=6&channels=split", "/source"]
        ),
        http("DELETE /v1/cache", varies=USAGE),
        *(http(f"GET /v1/audio/{ids[name]}") for name in names),
    ]


def access(ids: dict[str, str], url: str, output: Callable[[str], str]) -> list[Case]:
    """Keys, signed links and tokens. `output` runs a command of the release, which signs them."""
    audio = f"/v1/audio/{ids['short.wav']}"
    peaks = f"{audio}/peaks?count=4"
    remote = f"/v1/peaks?count=4&url={quote(url, safe='')}"
    signing = [
        f"sign '{target}'"
        for target in [
            peaks,
            remote,
            f"{peaks}&expires={YEAR_2100}",
            f"{peaks}&expires=1",
            f"{audio}/embed?color=red",
            f"{audio}/waveform.svg?count=4&title=a%20b%2Bc",
        ]
    ]
    tokens = [
        f"token {ids['short.wav']}",
        f"token {ids['short.wav']} --views peaks,embed,waveform",
        f"token {url}",
    ]
    whole, no_source, for_url = (output(line) for line in tokens)
    return [
        *(run(line) for line in signing + tokens),
        *(http(f"GET {output(line)}") for line in signing),
        http(f"GET {output(signing[0]).replace('count=4', 'count=5')}"),
        http(f"GET {peaks}"),
        http(f"GET {peaks}", headers=BEARER),
        http(f"GET {peaks}", headers={"Authorization": f"Bearer {KEY[::-1]}"}),
        http(f"GET {audio}", headers=BEARER),
        http(f"GET {peaks}&token={whole}"),
        http(f"GET {audio}/peaks.dat?token={whole}"),
        http(f"GET {audio}/source?token={whole}", headers={"Range": "bytes=0-15"}),
        http(f"GET {audio}/analysis?token={whole}"),
        http(f"GET {audio}/source?token={no_source}"),
        http(f"GET {audio}/peaks?count=8&end=0.016&token={no_source}"),
        http(f"GET {audio}/embed?token={no_source}"),
        http(f"GET /v1/audio/{ids['short.mp3']}/peaks?token={whole}"),
        http(f"GET {remote}&token={for_url}"),
        http("GET /v1/audio/demo/peaks?count=4"),
        http("POST /v1/audio", file="tiny.wav"),
        http("POST /v1/audio", file="short.aiff", headers=BEARER),
    ]


def commands() -> list[Case]:
    limits = "--max-silence 0.5 --max-true-peak -1 --min-duration 0.4"
    return [
        run("peaks stereo.wav --count 6 --channels split"),
        run("peaks - --per-second 10", file="short.flac"),
        run("peaks stereo.wav -o out.dat --samples-per-pixel 512 --bits 16"),
        run("peaks stereo.wav --output-format dat"),
        run("peaks stereo.wav --format audiowaveform -o out.json"),
        run("peaks cut.wav --count=3"),
        run("waveform stereo.wav"),
        run("waveform stereo.wav --width 160 --height 48 --style line --color orange -o out.png"),
        run("waveform stereo.wav --count 8 --axis --marker 1,,One --marker 2-3 -o out.svg"),
        run("waveform levels.json --count 4"),
        run("spectrum stereo.wav --time 0.7 --bands 6", tolerance=0.01),
        run("spectrum stereo.wav --bands 6 -o out.svg"),
        run("spectrogram stereo.wav --count 3 --bands 3", tolerance=0.01),
        run("spectrogram stereo.wav --width 80 --height 32 -o out.png"),
        run("analysis stereo.wav"),
        run("analysis short.wav tiny.wav"),
        run(f"check short.wav {limits}"),
        run(f"check stereo.wav {limits}"),
        *(
            run(f"check stereo.wav short.wav cut.wav missing.wav {limits} --report {report}")
            for report in ["table", "json", "junit", "github"]
        ),
        run(f"check stereo.wav {limits} -o out.md", hasText=True),
        run("peaks missing.wav"),
        run("peaks stereo.wav --cuont 5"),
        run("peaks stereo.wav --count 0"),
        run("waveform stereo.wav --style dots --corner-radius 2"),
        # These print lists of the formats, commands and routes, which grow.
        run("peaks notes.txt", varies=["errors"]),
        run("nothing", varies=["errors"]),
        run("--help", varies=["text"]),
        run("openapi", varies=["text"]),
    ]
