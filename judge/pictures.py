"""Turning any game's SVG into a PNG that is small enough to mail, and the same on every machine."""

import base64
import io
import json
import re
import subprocess
import sys
from collections.abc import Sequence

import resvg_py
from PIL import Image, ImageColor

from judge.resources import CONF

MAX_BYTES = 200_000  # for a mail's only picture
# The whole map and three close-ups come to 290 KB in base64, which leaves a 400 KB mail room for its text and HTML.
WHOLE_BYTES = 112_000
CLOSE_UP_BYTES = 33_000  # for each of three; fewer may share what three would have
WHOLE_WIDTH = 1000  # a picture that shrinks stops here if it can
FONT = "DejaVu Sans"

_FONT_FILES = [str(CONF / "fonts" / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]
_BLENDS = (48, 1)  # the palette's room for the colours of smoothed edges: the usual, and the least
_UNNAMED = 12  # and for colours that a bitmap or translucent paint makes
_CHILD_SECONDS = 60
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
_MIXES = re.compile(r"<image|#[0-9a-fA-F]{8}\b")
# The renderer reads any file that an image names, and an entity could hide an image.
_OUTSIDE = re.compile(r"<(?:[^\s<>:]+:)?(?:image|feImage)\b|<!ENTITY")
_BITMAP = re.compile(
    r'<image href="data:image/png;base64,[\w+/=]*"(?: (?:x|y|width|height|preserveAspectRatio)="[\w.-]*")*/>'
)


def render_png(svg: str, max_bytes: int = MAX_BYTES) -> bytes:
    """The picture at the size that the SVG states. To fit `max_bytes`, it first loses smoothness and then size.

    The renderer holds the interpreter's lock while it works, so a thread does not keep it out of an event loop's way.
    """
    if _OUTSIDE.search(_BITMAP.sub(" ", svg)):
        raise ValueError("a map may not take in other files")
    picture = whole = _rasterise(svg)
    kept = _colours(picture, svg)
    while True:
        for blends in _BLENDS:
            png = _encode(picture, kept, blends)
            if len(png) <= max_bytes:
                return png
        width = picture.width * 0.97 * max_bytes / len(png)  # the bytes go on lines, so they follow the width
        width = max(width, WHOLE_WIDTH) if picture.width > WHOLE_WIDTH else width
        picture = whole.resize((int(width), int(whole.height * width / whole.width)), Image.Resampling.BOX)


def start_renderer() -> subprocess.Popen[bytes]:
    """A process that loads the renderer and waits for one batch of pictures. It ends by itself if its parent does."""
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-P", "-m", "judge.pictures"], stdin=pipe, stdout=pipe, stderr=pipe)


def render_pngs_apart(jobs: Sequence[tuple[str, int]], renderer: subprocess.Popen[bytes] | None = None) -> list[bytes]:
    """`render_png` for each SVG and its most bytes, in one short-lived process.

    So the caller's other threads go on, and its memory does not grow.
    """
    with renderer or start_renderer() as child:
        try:
            pngs, complaint = child.communicate(json.dumps(jobs).encode(), _CHILD_SECONDS)
        finally:
            child.kill()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"the map could not be drawn: {cause or f'exit status {child.returncode}'}")
    return [base64.b64decode(png) for png in json.loads(pngs)]


def _rasterise(svg: str) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        background="white",
        skip_system_fonts=True,
        font_files=_FONT_FILES,
        font_family=FONT,
        serif_family=FONT,
        sans_serif_family=FONT,
        monospace_family=FONT,
    )
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


def _colours(picture: Image.Image, svg: str) -> list[int]:
    """Those that go in the palette as they are, since a quantiser would merge two powers' colours."""
    named = [part for colour in dict.fromkeys(["#ffffff", *_COLOUR.findall(svg)]) for part in ImageColor.getrgb(colour)]
    return named + (_commonest(picture, _UNNAMED, Image.Quantize.MEDIANCUT) if _MIXES.search(svg) else [])


def _commonest(picture: Image.Image, count: int, method: Image.Quantize) -> list[int]:
    sample = picture.resize((picture.width // 3 + 1, picture.height // 3 + 1), Image.Resampling.NEAREST)
    return sample.quantize(count, method).getpalette() or []


def _encode(picture: Image.Image, kept: list[int], room: int) -> bytes:
    palette = Image.new("P", (1, 1))
    palette.putpalette(kept[: 3 * (256 - room)] + _commonest(picture, room, Image.Quantize.FASTOCTREE))
    png = io.BytesIO()
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


if __name__ == "__main__":
    json.dump([base64.b64encode(render_png(*job)).decode() for job in json.load(sys.stdin)], sys.stdout)
