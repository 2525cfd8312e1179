import io
import random

import pytest
from PIL import Image

from judge.core import svg
from judge.pictures import MAX_BYTES, render_png, render_pngs_apart


def picture(*children, width=120, height=40):
    return svg.document(width, height, "A test", *children)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def word(text="Köln", **attributes):
    return render_png(picture(svg.text(text, (5, 30), font_size=24, **attributes)))


def test_picture_keeps_its_size_and_colours_on_white():
    image = opened(render_png(picture(svg.element("rect", width=50, height=40, fill="#3c48e0"))))
    assert image.size == (120, 40)
    assert image.getpixel((10, 10)) == (0x3C, 0x48, 0xE0)
    assert image.getpixel((100, 10)) == (255, 255, 255)


def test_text_is_drawn_in_regular_and_in_bold():
    assert len({word(""), word(), word("Koln"), word(font_weight="bold")}) == 4


@pytest.mark.parametrize("family", ["DejaVu Serif", "monospace", "Nonesuch"])
def test_every_family_is_drawn_in_the_bundled_font(family):
    assert word(font_family=family) == word()


@pytest.mark.slow
def test_busy_picture_is_shrunk_until_it_fits_a_mail():
    dice = random.Random(1)
    squares = [
        svg.element("rect", x=x, y=y, width=3, height=3, fill=f"#{dice.getrandbits(24):06x}")
        for x in range(0, 90, 3)
        for y in range(0, 90, 3)
    ]
    tile = svg.element("g", *squares, id="tile")
    turned = [
        svg.element("use", href="#tile", transform=f"translate({x} {y}) rotate({dice.randrange(1, 20)})")
        for x in range(0, 900, 90)
        for y in range(0, 900, 90)
    ]
    png = render_png(picture(tile, *turned, width=900, height=900))
    assert len(png) <= MAX_BYTES
    assert 400 < opened(png).width < 900


@pytest.mark.parametrize("tag", ["image", "feImage", "s:image"])
def test_picture_cannot_take_in_a_file(tag, tmp_path):
    with pytest.raises(ValueError, match="other files"):
        render_png(picture(svg.element(tag, href=str(tmp_path / "private.png"))))


def test_words_that_look_like_an_image_are_only_words():
    assert word("<image href='x'/>") != word("")


def test_another_process_draws_the_same_picture():
    drawing = picture(svg.text("Köln", (5, 30)))
    assert render_pngs_apart([(drawing, MAX_BYTES)] * 2) == [render_png(drawing)] * 2


def test_another_process_says_why_it_failed():
    with pytest.raises(ValueError, match=r"could not be drawn: .*other files"):
        render_pngs_apart([(picture("<image/>"), MAX_BYTES)])


def test_a_bitmap_may_name_nothing_but_its_own_bytes():
    bitmap = svg.bitmap(render_png(svg.document(4, 4, "", svg.element("rect", width=4, height=4))), (0, 0), 9, 9)
    assert Image.open(io.BytesIO(render_png(svg.document(9, 9, "", bitmap)))).convert("L").getpixel((4, 4)) == 0
    for other in (bitmap.replace(' x="', ' xlink:href="a.png" x="'), bitmap.replace("image/png", "image/svg+xml")):
        with pytest.raises(ValueError, match="other files"):
            render_png(svg.document(9, 9, "", other))
