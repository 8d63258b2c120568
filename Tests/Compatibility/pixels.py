"""Reads the pixels of a PNG, and compares two pictures."""

import struct
import zlib
from collections.abc import Iterator

Pixel = tuple[int, ...]

GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
SAMPLES = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}


def differences(old: bytes, new: bytes, has_text: bool) -> Iterator[str]:
    old_size, old_pixels = decode(old)
    new_size, new_pixels = decode(new)
    if old_size != new_size:
        yield f"The picture was {old_size} and is {new_size}"
        return
    # Processors round differently, which can move a channel by a step or two.
    changed = sum(
        any(abs(a - b) > 2 for a, b in zip(was, now, strict=True))
        for was, now in zip(old_pixels, new_pixels, strict=True)
    )
    # The shapes of letters depend on the system's fonts and Cairo. The SVG cases hold text exactly.
    allowed = len(old_pixels) * 5 // 100 if has_text else 0
    if changed > allowed:
        yield f"{changed} of {len(old_pixels)} pixels have changed"


def decode(png: bytes) -> tuple[tuple[int, int], list[Pixel]]:
    """The size, and the pixels as premultiplied RGBA, so that clear pixels are all equal."""
    chunks: dict[bytes, bytes] = {}
    offset = 8
    while offset < len(png):
        length, name = struct.unpack_from(">I4s", png, offset)
        chunks[name] = chunks.get(name, b"") + png[offset + 8 : offset + 8 + length]
        offset += length + 12
    width, height, depth, kind = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    count = SAMPLES[kind]
    opacities = chunks.get(b"tRNS", b"").ljust(256, b"\xff")
    pixels: list[Pixel] = []
    for row in rows(zlib.decompress(chunks[b"IDAT"]), height, max(count * depth // 8, 1)):
        shifts = range(8 - depth, -1, -depth)
        samples = [byte >> shift & (1 << depth) - 1 for byte in row for shift in shifts]
        for x in range(width):
            pixel = samples[x * count : (x + 1) * count]
            if kind == INDEXED:
                pixel = [*chunks[b"PLTE"][3 * pixel[0] : 3 * pixel[0] + 3], opacities[pixel[0]]]
            elif kind in (GREY, GREY_ALPHA):
                pixel = [pixel[0], pixel[0], *pixel]
            red, green, blue, alpha = [*pixel, 255][:4]
            pixels.append((red * alpha // 255, green * alpha // 255, blue * alpha // 255, alpha))
    return (width, height), pixels


def rows(data: bytes, height: int, step: int) -> Iterator[bytearray]:
    """Undoes the filter of each row. `step` is the bytes in a pixel."""
    length = len(data) // height
    above = bytearray(length - 1)
    for start in range(0, len(data), length):
        row = bytearray(data[start + 1 : start + length])
        for x, up in enumerate(above):
            left, corner = (row[x - step], above[x - step]) if x >= step else (0, 0)
            predictions = [0, left, up, (left + up) // 2, paeth(left, up, corner)]
            row[x] = (row[x] + predictions[data[start]]) & 255
        yield row
        above = row


def paeth(left: int, up: int, corner: int) -> int:
    return min(left, up, corner, key=lambda value: abs(left + up - corner - value))
