"""What is kept of an answer, and when a later answer counts as the same.

A JSON object may gain members, but keeps every recorded one with its value. Pictures are compared
by what they draw, so a PNG may be compressed differently and an SVG escaped differently.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any
from xml.etree import ElementTree

import pixels

HEADERS = [
    "Accept-Ranges",
    "Access-Control-Allow-Origin",
    "Allow",
    "Audio-Id",
    "Audio-Warnings",
    "Cache-Control",
    "Content-Encoding",
    "Content-Range",
    "Content-Type",
    "Location",
    "WWW-Authenticate",
]
NUMBER = re.compile(r"(-?(?:\d+\.\d+|\.\d+|\d+))")
TOLERANCE = 1e-4


class EmbedPage(HTMLParser):
    """The parts of an embed page that other sites rely on: the player and the link preview."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.parts: dict[str, Any] = {}
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag == "wavecrest-player":
            self.parts[tag] = attributes
        elif tag in ("audio", "img"):
            self.parts[tag] = attributes.get("src")
        elif tag == "meta" and (name := attributes.get("property")):
            self.parts[name] = attributes.get("content")


def content(data: bytes, media_type: str = "") -> dict[str, Any]:
    """A body or a file, under a key that says how to compare it."""
    if media_type == "text/event-stream":
        # How many progress events come first depends on timing.
        name, payload = re.findall(r"event: (.*)\ndata: (.*)", data.decode())[-1]
        return {"lastEvent": name, "json": json.loads(payload)}
    if media_type.startswith("audio/"):
        return {"sha256": hashlib.sha256(data).hexdigest()}
    if media_type == "text/html":
        return {"page": EmbedPage(data.decode()).parts}
    if data.startswith(b"# HELP"):
        return {"metrics": dict(re.findall(r"# TYPE (\S+) (\S+)", data.decode()))}
    if data.startswith(b"\x89PNG"):
        return {"png": base64.b64encode(data).decode()}
    if data.startswith((b"<svg", b"<?xml")):
        return {"xml": data.decode()}
    if data.startswith((b"{", b"[")):
        return {"json": json.loads(data)}
    if b"\0" in data:
        return {"bytes": base64.b64encode(data).decode()}
    return {"text": data.decode()}


def without(names: list[str], value: Any) -> Any:
    """The value, less every member that has one of these names, at any depth."""
    if isinstance(value, dict):
        return {key: without(names, item) for key, item in value.items() if key not in names}
    if isinstance(value, list):
        return [without(names, item) for item in value]
    return value


def differences(old: Any, new: Any, case: dict[str, Any], path: str = "") -> Iterator[str]:
    """Describes each place where `new` breaks with the recorded `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from differences(value, new[key], case, f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{path} had {len(old)} items and has {len(new)}"
        for index, (was, now) in enumerate(zip(old, new, strict=False)):
            yield from differences(was, now, case, f"{path}/{index}")
    elif path.endswith("/png"):
        pictures = [base64.b64decode(text) for text in (old, new)]
        yield from pixels.differences(pictures[0], pictures[1], case.get("hasText", False))
    elif path.endswith("/xml"):
        # Coordinates are written with two decimals, so one may round the other way.
        trees = [tree(ElementTree.fromstring(text)) for text in (old, new)]
        yield from differences(trees[0], trees[1], {"tolerance": 0.01}, f"{path}/")
    elif type(old) in (int, float) and type(new) in (int, float):
        if abs(old - new) > case.get("tolerance", TOLERANCE) + 1e-9:
            yield f"{path} was {old} and is {new}"
    elif type(old) is not type(new) or old != new:
        yield f"{path} was {old!r:.300} and is {new!r:.300}"


def tree(element: ElementTree.Element) -> list[Any]:
    """An XML element as nested lists, with the numbers in its attributes as numbers."""
    attributes = [
        [name, *(float(part) if NUMBER.fullmatch(part) else part for part in NUMBER.split(value))]
        for name, value in sorted(element.attrib.items())
    ]
    return [element.tag, attributes, element.text, [tree(child) for child in element]]
