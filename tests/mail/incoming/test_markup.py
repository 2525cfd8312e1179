import pytest

from tests.mail.incoming.mails import DECOY, ORDERS, TYPED, lines, mail, multipart, part, read, written

DIVS = "".join(f"<div>{order}</div>" for order in ORDERS)
SIGN_ON = ORDERS[0]


def page(source):
    return mail(source, kind="text/html; charset=utf-8")


@pytest.mark.parametrize(
    "source",
    [
        DIVS,
        f"<head><title/></head>{DIVS}",
        "<br>".join(ORDERS),
        "<p>" + "<p>".join(ORDERS),
        f"{SIGN_ON}<OL><LI>F Lon-Nth<LI>A Lvp-Yor</OL>",
        f"<pre>{TYPED}</pre>",
        f'<div style="white-space: pre-wrap">{TYPED}</div>',
        f"{SIGN_ON}<div>F <b>Lon</b>&#45;<span title='a>b'>N</span>th</div><div>A\n   Lvp-<wbr>Yor</div>",
        f"{SIGN_ON}<table><tr><td><p>F</p></td><td><div>Lon-Nth</div></td><tr><td>A<br><td>Lvp-Yor</table>",
        f"<table><tr><td>{DIVS}</td></tr></table>",
        f"<table><tr><td>{'<br>'.join(ORDERS)}</td></tr></table>",
        f"<head><title>{DECOY}</title><style>p{{}}</style><script>'<div>{DECOY}'</script>{DIVS}",
        f"<![if !supportLists]><![foo bar]><?xml?><!-- <div>{DECOY}</div> -->{DIVS}",
        f'<div style="display:none">{DECOY}</div>{DIVS}',
        f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px">{DIVS}</blockquote>',
        f'<div id="Signature">{DIVS}</div>',
        f'<a href="mailto:x@example.org">{SIGN_ON}</a><img alt="{DECOY}"><br>F Lon-Nth<hr>A Lvp-Yor',
        TYPED,
    ],
)
def test_html_reads_as_it_looks(source):
    assert written(page(source)) == ORDERS


@pytest.mark.parametrize(
    "quote",
    [
        "<blockquote>{}</blockquote>",
        '<blockquote type="cite" style="border:none"><div><blockquote>x</blockquote>{}</div></blockquote>',
        "<blockquote><p>{}",
        "<blockquote><table><tr><td>{}</td></tr></table></blockquote>",
        '<div class="ydp1 yahoo_quoted"><div>Yesterday</div><div>{}</div></div>',
        '<div style="border:none;border-left:solid blue 1.5pt">{}</div>',
        '<hr><div id="x_divRplyFwdMsg">A header</div><div>{}</div>',
        '<div class="gmail_quote"><div>---------- Forwarded message ---------</div>{}</div>',
        "<div><b>De:</b> Judge<br><b>Enviado:</b> 7/4/2026 9:14<br><b>Para:</b> England</div><p>{}</p>",
        "<div>&gt; {}</div>",
        '<span class="gmail_signature_prefix">-- </span><br><div>{}</div>',
    ],
)
def test_html_quote_is_not_obeyed(quote):
    raw = page(DIVS + quote.format(DECOY))
    assert written(raw) == ORDERS
    assert DECOY in read(raw).quoted


def test_replies_between_gmails_quoted_passages_are_read():
    attribution = '<div class="gmail_attr">On Tue, 7 Apr 2026 at 09:14, Judge wrote:<br></div>'
    passages = "".join(f"<blockquote>{DECOY}</blockquote><div>{order}</div>" for order in ORDERS)
    assert written(page(f'<div class="gmail_quote">{attribution}{passages}</div>')) == ORDERS


def test_struck_order_is_withdrawn_and_the_sender_told():
    raw = page(f"{DIVS}<div><s>{DECOY}</s></div>")
    assert written(raw) == ORDERS
    assert read(raw).remarks == ("Text that you struck through was not read.",)


@pytest.mark.parametrize(
    "source",
    [
        "<div>One</div><div><br></div><div>Two</div>",
        "<p>One</p><p>Two</p>",
        "<p class=MsoNormal>One</p>\n<p class=MsoNormal><o:p>&nbsp;</o:p></p>\n<p class=MsoNormal>Two</p>",
        "One<br>\n<br>\nTwo",
    ],
)
def test_paragraphs_keep_one_blank_line(source):
    assert lines(page(source)) == ["One", "", "Two"]


def test_escaped_text_is_unescaped_once():
    assert lines(page("signon Ealpha a&amp;lt;b&lt;c&gt; 1 < 2")) == ["signon Ealpha a&lt;b<c> 1 < 2"]


@pytest.mark.parametrize("plain", ["", "Your client cannot show HTML.", "".join(ORDERS)])
def test_html_is_preferred_to_a_poor_plain_form(plain):
    assert written(multipart("alternative", part("text/plain", plain), part("text/html", DIVS))) == ORDERS


def test_plain_form_stands_in_for_blank_html():
    assert written(multipart("alternative", part("text/plain", TYPED), part("text/html", "<p>&nbsp;</p>"))) == ORDERS


def test_quote_that_only_the_plain_form_marks_is_not_obeyed():
    plain = part("text/plain", f"{TYPED}\n> {DECOY}\n> {ORDERS[2]}")
    html = part("text/html", f'{DIVS}<div class="unheard-of">{DECOY}</div>')
    assert written(multipart("alternative", plain, html)) == ORDERS


@pytest.mark.parametrize("border", [" none", " 0px", "initial", " #000000 0px solid", " medium none"])
def test_left_border_that_cannot_be_seen_is_no_quote(border):
    source = f'<div style="BORDER-LEFT:{border}; border-top: 1px solid">{"<br>".join(ORDERS)}</div>'
    assert written(mail(source, kind="text/html")) == ORDERS


def test_order_that_also_stands_in_the_quote_is_read_however_poor_the_plain_form():
    plain = part("text/plain", f"> {ORDERS[2]}")
    html = part("text/html", f'{DIVS}<blockquote type="cite">{ORDERS[2]}</blockquote>')
    assert written(multipart("alternative", plain, html)) == ORDERS


def test_indented_lines_are_read_if_the_plain_form_does_not_quote_them():
    plain = part("text/plain", f"{SIGN_ON}\n    {ORDERS[1]}\n    {ORDERS[2]}\n\n> {DECOY}")
    html = f"{SIGN_ON}<blockquote>{ORDERS[1]}<br>{ORDERS[2]}</blockquote><blockquote>{DECOY}</blockquote>"
    assert written(multipart("alternative", plain, part("text/html", html))) == ORDERS


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("Lon <span style='font-family:\"Wingdings\"'>à</span> Nth à J", "Lon → Nth à J"),
        ('Lon <font face="Wingdings"><b>\uf0e8</b></font> Nth', "Lon → Nth"),
        ('Nth <span style="font-family: Wingdings">ß</span> Lon', "Nth ← Lon"),
        ('<span style="font-family:Wingdings">§<span style="font-family:Arial"> J</span> J</span>', "• J 🙂"),
    ],
)
def test_wingdings_are_read_as_they_look(source, seen):
    assert lines(page(source)) == [seen]


def test_text_after_the_end_of_the_page_is_read():
    assert (
        written(page(f"<html><body>{SIGN_ON}</body></html><html><body>{ORDERS[1]}</body></html>{ORDERS[2]}")) == ORDERS
    )
