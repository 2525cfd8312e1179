"""Reading an SVG picture into outlines, colours, words and pixels.

None of the file's markup is kept. What is not read here, such as a script, a handler or a link, is simply gone.
"""

import base64
import io
import math
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import cssselect2
import svgelements
import tinycss2
from lxml import etree
from PIL import Image
from svgelements import Color, Length, Matrix, Viewbox

from judge.core.errors import JudgeError
from judge.core.play import Json
from judge.core.svg import Point
from judge.games.diplomacy.boards.jdip.files import Element, Files, at_line
from judge.games.diplomacy.map.outlines import Box
from judge.games.diplomacy.map.shapes_file import MOST_PIXELS, MOST_POINTS

MOST_ELEMENTS = 20_000  # each counted as often as it is used
MOST_DEPTH = 50
STEP = 7  # pixels between the points that stand for a curve
SMALLEST_STEP = 2.5
BITMAP_COLOURS = 64

_SHAPES = {
    "path": svgelements.Path,
    "polygon": svgelements.Polygon,
    "polyline": svgelements.Polyline,
    "line": svgelements.SimpleLine,
    "rect": svgelements.Rect,
    "circle": svgelements.Circle,
    "ellipse": svgelements.Ellipse,
}
_GEOMETRY = ("d", "points", "x", "y", "x1", "y1", "x2", "y2", "width", "height", "cx", "cy", "r", "rx", "ry")
_INHERITED = {
    **{"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero", "color": "black", "visibility": "visible"},
    **{"stroke": "none", "stroke-opacity": "1", "stroke-width": "1", "stroke-dasharray": "none"},
    **{"font-size": "12", "text-anchor": "start"},
}
_EFFECTS = {"filter": "filters", "clip-path": "clipping", "mask": "masks", "marker-end": "arrowheads"}
_LEFT_OUT = {"script": "scripts", "foreignObject": "HTML", "a": "links", "animate": "animation", "set": "animation"}
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?")

Style = dict[str, str]


class Piece(NamedTuple):
    entry: Json  # for the list "art" of a board's shapes
    ids: tuple[str, ...]  # its own, and those of the groups that it is in, from the inside out


class _Context(NamedTuple):
    matrix: Any
    style: Style
    opacity: float
    ids: tuple[str, ...]


def tag_of(element: Element) -> str:
    return etree.QName(element).localname


def colour(text: str, opacity: float = 1) -> str | None:
    """As #rrggbb or #rrggbbaa, or None if nothing would be seen."""
    if not text or text == "none":
        return None
    try:
        parsed = Color(text)
    except ValueError:
        return None
    alpha = round(parsed.alpha * min(opacity, 1))
    return parsed.hexrgb + f"{alpha:02x}".removesuffix("ff") if alpha > 0 else None


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def _first_number(text: str, default: float = 0) -> float:
    return next(iter(_numbers(text)), default)


class Picture:
    def __init__(self, files: Files, name: str) -> None:
        self.files, self.name, self.root = files, name, files.xml(name)
        self.left_out: set[str] = set()
        self._elements = self._points = 0
        self._skipped: set[str] = set()
        elements = list(self.root.iter(etree.Element))
        self._count(self.root, elements=len(elements))
        self._by_id = {each.get("id"): each for each in reversed(elements)}
        self._styles = self._cascade()
        self.left_out.update(_LEFT_OUT[tag] for tag in map(tag_of, elements) if tag in _LEFT_OUT)
        self.left_out.update("scripts" for each in elements for name in each.attrib if str(name).startswith("on"))
        size = [_first_number(self.root.get(side, "")) for side in ("width", "height")]
        view = _numbers(self.root.get("viewBox", "")) or [0, 0, *size]
        if len(view) != 4 or not all(1 <= side < 1e7 for side in view[2:]):
            raise JudgeError(f"{at_line(self.root)}: the picture has no viewBox that gives its size.")
        self.view = Box(view[0], view[1], view[0] + view[2], view[1] + view[3])

    def pieces(self, scale: float, skipped: set[str]) -> list[Piece]:
        """In the order of painting, in pixels from the top left. Groups with a `skipped` id are passed over."""
        self._elements, self._skipped = 0, skipped
        matrix = Matrix.translate(-self.view.left, -self.view.top) * Matrix.scale(scale)
        return list(self._read(self.root, _Context(matrix, _INHERITED, 1, ())))

    def _count(self, element: Element, elements: int = 0, points: int = 0) -> None:
        self._elements += elements
        self._points += points
        if self._elements > MOST_ELEMENTS or self._points > MOST_POINTS:
            limits = f"{MOST_ELEMENTS:,} elements and {MOST_POINTS:,} points"
            raise JudgeError(f"{at_line(element)}: a map can have up to {limits}, and this has more.")

    # Styles

    def _cascade(self) -> dict[Element, Style]:
        """What each element declares: by attributes, then by style sheets, then by its own style."""
        matcher = cssselect2.Matcher()
        for sheet in self.root.iter("{*}style"):
            for rule in tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True, skip_whitespace=True):
                if rule.type == "at-rule" and rule.lower_at_keyword == "import":
                    self.left_out.add("outside files")
                elif rule.type == "qualified-rule":
                    with suppress(cssselect2.SelectorError):  # as a browser does
                        for selector in cssselect2.compile_selector_list(rule.prelude):
                            matcher.add_selector(selector, _declarations(rule.content))
        styles = {}
        for each in cssselect2.ElementWrapper.from_xml_root(self.root).iter_subtree():
            style = dict(each.etree_element.attrib)
            for *_, declarations in matcher.match(each):
                style |= declarations
            styles[each.etree_element] = style | _declarations(each.etree_element.get("style", ""))
        return styles

    def _paint(self, context: _Context, part: str) -> str | None:
        """The colour of the fill or the stroke. A gradient or a pattern gives the mean of its colours."""
        paint = context.style[part]
        opacity = context.opacity * _first_number(context.style[f"{part}-opacity"], 1)
        if not paint.startswith("url("):
            return colour(context.style["color"] if paint == "currentColor" else paint, opacity)
        source = self._by_id.get(paint.partition("#")[2].partition(")")[0].strip("'\" "))
        styles = [] if source is None else [self._styles[each] for each in source.iter(etree.Element)]
        found = (colour(style.get("stop-color") or style.get("fill", "")) for style in styles)
        if not (colours := [bytes.fromhex(each[1:7]) for each in found if each]):
            return None
        self.left_out.add("gradients and patterns, for which plain colours stand")
        return colour("#" + bytes(sum(part) // len(part) for part in zip(*colours, strict=True)).hex(), opacity)

    # Elements

    def _read(self, element: Element, outer: _Context) -> Iterator[Piece]:
        self._count(element, elements=1)
        tag, own = tag_of(element), self._styles[element]
        if own.get("display") == "none" or element.get("id") in self._skipped:
            return
        if len(outer.ids) > MOST_DEPTH:
            raise JudgeError(f"{at_line(element)}: groups and uses can be up to {MOST_DEPTH} deep.")
        self.left_out.update(effect for name, effect in _EFFECTS.items() if own.get(name, "none") != "none")
        try:
            context = _Context(
                Matrix(element.get("transform", "")) * outer.matrix,
                outer.style | {name: own[name] for name in _INHERITED if own.get(name, "inherit") != "inherit"},
                outer.opacity * _first_number(own.get("opacity", ""), 1),
                (element.get("id", ""), *outer.ids),
            )
            if tag == "svg" and element is not self.root:
                context = context._replace(matrix=self._viewport(element, element) * context.matrix)
            if tag in ("svg", "g", "a", "switch"):
                for child in element.iterchildren(etree.Element):
                    yield from self._read(child, context)
            elif tag == "use":
                yield from self._use(element, context)
            elif entry := self._entry(tag, element, context):
                yield Piece(entry, context.ids)
        except (ValueError, TypeError, IndexError, AttributeError, ArithmeticError) as error:  # svgelements raises all
            raise JudgeError(f"{at_line(element)}: the numbers of this {tag} cannot be read.") from error

    def _use(self, element: Element, context: _Context) -> Iterator[Piece]:
        link = _link(element)
        used = self._by_id.get(link[1:]) if link.startswith("#") else None
        if used is None:
            self.left_out.add("outside files")
            return
        context = context._replace(matrix=self._viewport(element, used) * context.matrix)
        for each in used.iterchildren(etree.Element) if tag_of(used) == "symbol" else [used]:
            yield from self._read(each, context)

    def _viewport(self, frame: Element, content: Element) -> Any:
        """The matrix that puts a symbol or an inner picture where its frame says."""
        corner, size = self._corner(frame), self._corner(frame, "width", "height")
        view = _numbers(content.get("viewBox", "")) if tag_of(content) == "symbol" or content is frame else []
        if not (view and all(size)):
            return Matrix.translate(*corner)
        return Matrix(Viewbox.viewbox_transform(*corner, *size, *view, content.get("preserveAspectRatio")))

    def _entry(self, tag: str, element: Element, context: _Context) -> Json:
        seen = context.style["visibility"] == "visible"
        if tag in _SHAPES:  # even if unseen, since it may give a province its outline
            lines = self._lines(tag, element, context)
            return lines and {"lines": lines, **(self._inks(context) if seen else {})}
        if tag == "text" and seen:
            return self._text(element, context)
        return self._image(element, context) if tag == "image" and seen else None

    def _corner(self, element: Element, across: str = "x", down: str = "y") -> Point:
        x, y = ((element.get(name, "").replace(",", " ").split() or ["0"])[0] for name in (across, down))
        return Length(x).value(96, self.view.width), Length(y).value(96, self.view.height)

    def _lines(self, tag: str, element: Element, context: _Context) -> list[list[list[int]]]:
        geometry = {name: element.get(name, "") for name in _GEOMETRY if name in element.attrib}
        written = len(_NUMBER.findall(geometry.get("d", "") + geometry.get("points", ""))) // 2
        self._count(element, points=written)  # before the slow part
        shape = _SHAPES[tag](geometry)
        shape.render(ppi=96, width=self.view.width, height=self.view.height)
        lines: list[list[Point]] = []
        for segment in shape.segments(transformed=False):
            if isinstance(segment, svgelements.Move):
                lines.append([])
            lines[-1] += _flattened(segment, context.matrix)
        thinned = [line for line in map(_thinned, lines) if len(line) > 1]
        self._count(element, points=max(0, sum(map(len, thinned)) - written))
        return thinned

    def _inks(self, context: _Context) -> Json:
        style, scale = context.style, _scale_of(context.matrix)
        inks: Json = {"fill": self._paint(context, "fill"), "even_odd": style["fill-rule"] == "evenodd"}
        if stroke := self._paint(context, "stroke"):
            inks["width"] = round(_first_number(style["stroke-width"], 1) * scale, 1)
            inks["stroke"] = inks["width"] and stroke
            inks["dashes"] = [max(1, round(length * scale)) for length in _numbers(style["stroke-dasharray"])]
        return {key: value for key, value in inks.items() if value}

    def _text(self, element: Element, context: _Context) -> Json:
        words, fill = " ".join(_words(element).split()), self._paint(context, "fill")
        matrix = context.matrix
        size = round(_first_number(context.style["font-size"], 12) * _scale_of(matrix))
        if not (words and fill and size):
            return None
        return {
            "text": words,
            "at": [round(part) for part in _moved(self._corner(element), matrix)],
            "size": size,
            "fill": fill,
            "anchor": context.style["text-anchor"] if context.style["text-anchor"] in ("middle", "end") else "start",
            "angle": round(math.degrees(math.atan2(matrix.b, matrix.a))),
        }

    def _image(self, element: Element, context: _Context) -> Json:
        link = _link(element)
        name = posixpath.join(posixpath.dirname(self.name), link)
        if not link.startswith("data:") and not self.files.has(name):
            self.left_out.add("outside files")
            return None
        data = base64.b64decode(link.partition(",")[2]) if link.startswith("data:") else self.files.read(name)
        try:
            png, size = _png(data)
        except (OSError, Image.DecompressionBombError):
            self.left_out.add("images that are not PNG, JPEG or GIF")
            return None
        if png is None:
            raise JudgeError(f"{at_line(element)}: an image can have up to {MOST_PIXELS:,} pixels.")
        (x, y), (width, height) = self._corner(element), self._corner(element, "width", "height")
        corners = [(x, y), (x + (width or size[0]), y + (height or size[1]))]
        box = Box.around([_moved(corner, context.matrix) for corner in corners])
        return {
            "png": base64.b64encode(png).decode(),
            "corners": [list(map(round, each)) for each in (box[:2], box[2:])],
        }


def _declarations(css: Any) -> Style:
    parsed = tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True)
    return {each.lower_name: tinycss2.serialize(each.value).strip() for each in parsed if each.type == "declaration"}


def _words(element: Element) -> str:
    """Without those of a title or a script inside it, which are not shown."""
    inner = (_words(each) * (tag_of(each) in ("tspan", "textPath", "a")) + (each.tail or "") for each in element)
    return (element.text or "") + "".join(inner)


def _link(element: Element) -> str:
    return (element.get("href") or element.get("{http://www.w3.org/1999/xlink}href") or "").strip()


def _scale_of(matrix: Any) -> float:
    return math.sqrt(abs(matrix.determinant))


def _moved(point: Any, matrix: Any) -> Point:
    x, y = point
    return x * matrix.a + y * matrix.c + matrix.e, x * matrix.b + y * matrix.d + matrix.f


def _flattened(segment: Any, matrix: Any) -> list[Point]:
    """Points along a segment, without its start."""
    if isinstance(segment, svgelements.Move | svgelements.Linear):
        return [_moved(segment.end, matrix)]
    rough = [_moved(segment.point(step / 3), matrix) for step in range(4)]
    steps = min(math.ceil(sum(math.dist(*pair) for pair in pairwise(rough)) / STEP), 40)
    return [*(_moved(segment.point(step / steps), matrix) for step in range(1, steps)), rough[-1]]


def _thinned(points: list[Point]) -> list[list[int]]:
    kept = points[:1]
    for point in points[1:-1]:
        if math.dist(point, kept[-1]) >= SMALLEST_STEP:
            kept.append(point)
    return [[round(x), round(y)] for x, y in kept + points[1:][-1:]]


def _png(data: bytes) -> tuple[bytes | None, tuple[int, int]]:
    """The image encoded anew, so that only its pixels are kept, and its size. None if it is too large."""
    image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF"])
    if image.width * image.height > MOST_PIXELS:
        return None, image.size
    png = io.BytesIO()
    Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes()).quantize(BITMAP_COLOURS).save(png, "PNG")
    return png.getvalue(), image.size
