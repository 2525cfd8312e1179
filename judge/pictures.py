"""Turning any game's SVG into a PNG that is small enough to mail, and the same on every machine."""

import io
import re
import subprocess
import sys

import resvg_py
from PIL import Image, ImageColor

from judge.resources import CONF

MAX_BYTES = 250_000  # 342 KB in base64, which leaves a 400 KB mail room for its text
FONT = "DejaVu Sans"

_FONT_FILES = [str(CONF / "fonts" / name) for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")]
_BLENDS = 48  # the palette's room for colours that the SVG does not name, such as those of smoothed edges
_CHILD_SECONDS = 60
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3}){1,2}\b")
# The renderer reads any file that an image names, and an entity could hide an image.
_OUTSIDE = re.compile(r"<(?:[^\s<>:]+:)?(?:image|feImage)\b|<!ENTITY")


def render_png(svg: str) -> bytes:
    """The picture at the size that the SVG states, or smaller if MAX_BYTES needs it.

    The renderer holds the interpreter's lock while it works, so a thread does not keep it out of an event loop's way.
    """
    if _OUTSIDE.search(svg):
        raise ValueError("a map may not take in other files")
    zoom = 1.0
    while True:
        png = _encode(_rasterise(svg, zoom), svg)
        if len(png) <= MAX_BYTES:
            return png
        zoom *= 0.95 * MAX_BYTES / len(png)  # the bytes go on lines, so they follow the width and not the area


def start_renderer() -> subprocess.Popen[bytes]:
    """A process that loads the renderer and waits for one picture. It ends by itself if its parent does."""
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-P", "-m", "judge.pictures"], stdin=pipe, stdout=pipe, stderr=pipe)


def render_png_apart(svg: str, renderer: subprocess.Popen[bytes] | None = None) -> bytes:
    """`render_png` in a short-lived process, so that the caller's other threads go on and its memory does not grow."""
    with renderer or start_renderer() as child:
        try:
            png, complaint = child.communicate(svg.encode(), _CHILD_SECONDS)
        finally:
            child.kill()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"the map could not be drawn: {cause or f'exit status {child.returncode}'}")
    return png


def _rasterise(svg: str, zoom: float) -> Image.Image:
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=zoom,
        background="white",
        skip_system_fonts=True,
        font_files=_FONT_FILES,
        font_family=FONT,
        serif_family=FONT,
        sans_serif_family=FONT,
        monospace_family=FONT,
    )
    return Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGB")


def _encode(picture: Image.Image, svg: str) -> bytes:
    """The colours that the SVG names go in the palette as they are; a quantiser would merge two powers' colours."""
    named = list(dict.fromkeys(["#ffffff", *_COLOUR.findall(svg)]))[: 256 - _BLENDS]
    sample = picture.resize((picture.width // 3 + 1, picture.height // 3 + 1), Image.Resampling.NEAREST)
    blends = sample.quantize(_BLENDS, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([part for colour in named for part in ImageColor.getrgb(colour)] + blends)
    png = io.BytesIO()
    picture.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG")
    return png.getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(render_png(sys.stdin.buffer.read().decode()))
