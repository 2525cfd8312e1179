import pytest

from tests.mail.incoming.mails import DECOY, ORDERS, TYPED, lines, mail, read, written

OPENINGS = {
    "gmail": "On Tue, Apr 7, 2026 at 9:14 AM Judge <judge@example.org> wrote:",
    "gmail wrapped": "On Tue, Apr 7, 2026 at 9:14 AM The Judge of the Northern League <\njudge@example.org> wrote:",
    "gmail wrapped at the verb": "El mar, 7 abr 2026 a las 9:14, Juez de la Liga (<judge@example.org>)\nescribió:",
    "thunderbird": "On 07/04/2026 09:14, Judge wrote:",
    "no date": "Judge wrote:",
    "german": "Am 07.04.26 um 09:14 schrieb Judge:",
    "french": "Le 7 avr. 2026 à 09:14, Judge <judge@example.org> a écrit :",
    "russian": "вт, 7 апр. 2026 г. в 09:14, Judge <judge@example.org>:",
    "japanese": "2026年4月7日(火) 9:14 Judge <judge@example.org>:",
    "chinese": "在 2026-04-07 09:14:00，Judge 写道：",
    "welsh": "Ar Maw, 7 Ebr 2026 am 09:14 ysgrifennodd <ffrainc@example.net>:",
    "basque, with no address": "2026(e)ko api. 7(a) 09:14(e)an, Judge(e)k idatzi zuen:",
    "tuta": "7 Apr 2026, 09:14 by judge@example.org:",
    "zoho": "---- On Tue, 07 Apr 2026 09:14:00 +0200 Judge <judge@example.org> wrote ---",
    "horde": "Quoting Judge <judge@example.org>:",
    "aol": "In a message dated 4/7/2026 9:14:00 AM Eastern Time, judge@example.org writes:",
    "notes": "Judge <judge@example.org> wrote on 07/04/2026 09:14:00:",
    "groupwise": ">>> Judge <judge@example.org> 4/7/2026 9:14 AM >>>",
    "banner alone": "-------- Original Message --------",
    "apple forward": "Begin forwarded message:",
}
HEADERS = {
    "outlook": "From: Judge <judge@example.org>\nSent: 07 April 2026 09:14\nTo: England\nSubject: alpha",
    "under a rule": "________________________________\nFrom: Judge\nSent: 07 April 2026 09:14\nTo: England",
    "no address": "From: Referee\nSent: Tuesday, April 7, 2026 9:14 AM\nTo: England\nSubject: results",
    "no time": "From: Referee\nSent: Tuesday\nTo: England\nSubject: alpha",
    "bold": "*From:* Judge <judge@example.org>\n*Sent:* Tuesday\n*To:* England",
    "double spaced": "From: Judge <judge@example.org>\n\nSent: Tuesday\n\nTo: England\n\nSubject: alpha",
    "wrapped value": "From: The Judge of the League\n<judge@example.org>\nSent: Tuesday\nTo: England",
    "subject first": "Subject: results\nDate: Tue, 7 Apr 2026 09:14:00 +0200\nFrom: Referee\nTo: England",
    "two lines": "From: judge@example.org\nTo: england@example.net",
    "chinese": "发件人：Judge\n发送时间：2026年4月7日 9:14\n收件人：England\n主题：alpha",
    "polish": "Od: Judge <judge@example.org>\nWysłano: wtorek\nDo: England\nTemat: alpha",
    "swahili": "Kutoka: Judge <judge@example.org>\nImetumwa: Jumanne\nKwa: England\nMada: alpha",
    "swahili, from another": "Kutoka: <fr@example.net>\nImetumwa: 7 Aprili 2026 09:14\nKwa: England\nMada: x",
    "swahili, no address": "Kutoka: Mwamuzi\nImetumwa: 7 Aprili 2026 09:14\nKwa: England\nMada: alpha",
    "swahili banner": "-----Ujumbe Asili-----\nKutoka: <fr@example.net>\nImetumwa: Jumanne\nKwa: England",
    "gmail forward": "---------- Forwarded message ---------\nFrom: <fr@example.net>\nDate: Tuesday\nSubject: x",
    "run together": "-------- Original message --------From: Judge <judge@example.org> Date: 07/04/2026 09:14",
    "the judge's own": ":: Judge: JUDG  Game: alpha  Variant: Standard",
}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("opening", (OPENINGS | HEADERS).values(), ids=OPENINGS | HEADERS)
def test_unmarked_quote_runs_to_the_end(opening, gap):
    raw = mail(f"{TYPED}{gap}{opening}\n\nOn file:\n{DECOY}\n")
    assert written(raw) == ORDERS
    assert DECOY in read(raw).quoted


@pytest.mark.parametrize("name", [name for name in OPENINGS if name not in ("groupwise", "banner alone")])
def test_text_below_a_marked_quote_is_read(name):
    raw = mail(f"{ORDERS[0]}\n{OPENINGS[name]}\n\n> {DECOY}\n\n{ORDERS[1]}\n> A Lvp-Wal\n{ORDERS[2]}\n")
    assert written(raw) == ORDERS
    assert {DECOY, "A Lvp-Wal"} <= set(read(raw).quoted)


@pytest.mark.parametrize("mark", [">", "> ", ">> ", "> > ", "   > ", "＞", "&gt; ", "\u200b> ", "\xa0> "])
def test_quote_marks(mark):
    incoming = read(mail(f"{TYPED}\n{mark}{DECOY}\n"))
    assert [line.text for line in incoming.lines] == ORDERS
    assert incoming.quoted == (DECOY,)


def test_unusual_marks_below_an_attribution_are_a_quote():
    assert written(mail(f"{TYPED}\n\nOn 07/04/2026 09:14, Judge wrote:\n| {DECOY}\n")) == ORDERS


def test_mail_that_is_only_a_quote():
    incoming = read(mail("\nOn 07/04/2026 09:14, Judge wrote:\n> " + "\n> ".join(ORDERS)))
    assert incoming.lines == ()
    assert list(incoming.quoted[1:]) == ORDERS


def test_end_of_a_quoted_line_that_a_client_wrapped_is_quoted():
    quote = f"> The orders that are on file for England in the game alpha just now are these\n{DECOY}\n> and no more."
    assert written(mail(f"{TYPED}\n{quote}")) == ORDERS


@pytest.mark.parametrize(
    "text",
    [
        "France: A Par-Bur\nGermany: A Mun-Ruh\nItaly: A Ven H\nTurkey: F Ank-Bla",
        "BSCs: Belgica\nHSCs: Francia\nICC: Belgica\nTarget: Roma",
        "REGISTER\nName: England\nEmail: england@example.net\nLevel: Amateur\nBirthdate: 01.02.2001\nEND",
        "press to T\n-----\nFrom: The King\nTo: The Sultan\nDate: Spring 1901\nSubject: Peace\n\nLet us talk.",
        "press to F\nGermany wrote:\nI will take Belgium.\nendpress",
        "press to F\nOn 3 April 2026 germany@example.net wrote that he would attack.\nAs I wrote in 2025:",
        "My orders for the deadline of 7 April 2026 18:00:\nF Lon-Nth",
        "Judge, here are my orders for 7 April 2026 18:00:\nF Lon-Nth",
        "Orders from england@example.net for Spring 1901:\nF Lon-Nth",
        "Orders from England <england@example.net>, 7 April 2026:\nF Lon-Nth",
        "To: judge@example.org\nGame: alpha\nPower: England\nF Lon-Nth",
        "Game: alpha\nPlayer: england@example.net\nPower: England\nF Lon-Nth",
        "Player: england@example.net\nGame: alpha\nPower: England\nF Lon-Nth",
        "set deadline 7 April 2026 18:00\nset address england@example.net",
        "----- Orders -----\nF Lon-Nth\n----\nA Lvp-Yor\n--\nF Edi-Nwg",
        "signon Ealpha pw\n\n--\nF Lon-Nth",
        '[quote="Anna"][b]France[/b]\n[list][*]A Par-Bur[/list][/quote]\n| A Mun | Ruh |\n```\n**A Ven H**\n```',
        "A Par -> Bur\nA Mar > Spa",
        "From: England\nTo: Judge\nSubject: Spring orders\n\nF Lon-Nth",
        "To: judge@example.org\nFrom: England\nRe: Spring 1901\n\nF Lon-Nth",
        "Dear Judge, as I wrote:\nF Lon-Nth",
        "The judge wrote that I am late, so here are my orders:\nF Lon-Nth",
        "Orders of 7 April 2026 18:00 for the judge:\nF Lon-Nth",
        "My orders:\n| F Lon | Nth |\n# A Lvp-Yor\nEdi> Nwg",
    ],
)
def test_text_that_only_resembles_a_quote_is_kept(text):
    assert lines(mail(text)) == text.split("\n")


def test_labelled_orders_right_above_a_header_are_kept():
    assert written(mail(f"France: A Par-Bur\nItaly: A Ven H\n{HEADERS['outlook']}\n\n{DECOY}")) == [
        "France: A Par-Bur",
        "Italy: A Ven H",
    ]


@pytest.mark.parametrize("last", ["set deadline 7 April 2026 18:00", "Orders:", "France: A Par-Bur"])
def test_line_right_above_a_marked_quote_is_kept(last):
    assert written(mail(f"{last}\nJudge wrote:\n> {DECOY}")) == [last]


@pytest.mark.parametrize("mark", ["\n-- ", "\n\n--", "\n\n--\xa0"])
def test_signature_is_not_obeyed_but_not_lost(mark):
    raw = mail(f"{TYPED}{mark}\nMy favourite move:\n{DECOY}")
    assert lines(raw) == ORDERS
    assert DECOY in read(raw).quoted


def test_signature_above_the_quote_does_not_hide_a_reply_within_it():
    assert written(mail(f"{ORDERS[0]}\n-- \nEngland\n> {DECOY}\n{ORDERS[1]}\n{ORDERS[2]}")) == ORDERS


@pytest.mark.parametrize("line", ["Sent from my iPhone", "Get Outlook for Android", "Von meinem iPad gesendet"])
def test_phone_footer_is_dropped(line):
    assert lines(mail(f"{TYPED}\n\n{line}\n")) == ORDERS


def test_outlooks_copy_of_a_link_is_dropped():
    assert lines(mail("signon england@alpha<mailto:england@alpha> pw")) == ["signon england@alpha pw"]


def test_lines_keep_their_numbers_and_press_its_layout():
    incoming = read(mail("press to F\n> old\n  Dear France,\n\n\n  “Belgium” — is yours →\n"))
    assert incoming.lines == (
        (1, "press to F"),
        (3, "  Dear France,"),
        (4, ""),
        (5, ""),
        (6, "  “Belgium” — is yours →"),
    )


def test_signed_press_does_not_hide_the_orders_below_it():
    assert lines(mail("press to F\nPeace?\n-- \nThe King\nendpress\nF Lon-Nth"))[-3:] == [
        "The King",
        "endpress",
        "F Lon-Nth",
    ]


@pytest.mark.parametrize("pasted", [HEADERS["no address"], HEADERS["the judge's own"]])
def test_sender_is_told_where_a_pasted_mail_cut_theirs_short(pasted):
    (remark,) = read(mail(f"press to F\nSee this:\n{pasted}\nendpress\nF Lon-Nth")).remarks
    assert remark.startswith("From line 3 on, your mail looks like a copy")


def test_usual_reply_draws_no_remark():
    assert read(mail(f"{TYPED}\n{HEADERS['under a rule']}\n{DECOY}")).remarks == ()


def test_pasted_reply_of_the_judge_is_a_quote(table):
    table.office.send("someone@example.net", "observe demo paperclip")
    reply = table.office.send("someone@example.net", "signon demo paperclip")
    assert written(mail(f"{TYPED}\n\n{reply.text}")) == ORDERS


@pytest.mark.parametrize(
    "opening",
    [
        "Anna <fr@example.net>\n07/04/2026 09:14 AM\n\nTo\nengland@example.net\ncc\n\nSubject\nalpha",
        "| From | Anna<fr@example.net> |\n| Date | 07/04/2026 09:14 |\n| To | england@example.net |",
        "---- Replied Message ----",
        "On 7 Apr 2026, 09:14, Anna\n<fr@example.net<mailto:fr@example.net>>\nwrote:",
        "Op di 7 apr. 2026 om 09:14 schreef Anna\n<fr@example.net>:",
    ],
)
def test_header_without_colons_or_narrowly_wrapped_attribution_opens_a_quote(opening):
    assert written(mail(f"{TYPED}\n\n{opening}\n\n{DECOY}")) == ORDERS


def test_orders_headed_with_a_name_and_the_time_are_kept():
    assert written(mail(f"England <england@example.net>\n7 April 2026 18:00\n{TYPED} to York"))[2:4] == ORDERS[:2]


@pytest.mark.parametrize(
    "opening",
    [
        HEADERS["outlook"],
        HEADERS["under a rule"],
        f"-----Oorspronkelijk bericht-----\n{HEADERS['polish']}",
        f"------- Original Message -------\n{OPENINGS['gmail']}",
        "On 7 Apr 2026, at 09:14, Judge <judge@example.org>\nwrote:",
    ],
)
def test_text_below_the_judges_marked_mail_is_read_whatever_opens_it(opening):
    assert written(mail(f"{opening}\n\n> {DECOY}\n\n{TYPED}")) == ORDERS


def test_marks_within_an_unmarked_copy_of_the_players_own_mail_do_not_end_it():
    header = "From: England <england@example.net>\nSent: 07 April 2026 09:14\nTo: judge@example.org"
    assert written(mail(f"{TYPED}\n{header}\n\n> Orders, please.\n\n{DECOY}")) == ORDERS


@pytest.mark.parametrize("mark", ["J> ", "   Judge> ", "| ", ": "])
def test_text_below_unusual_marks_is_read(mark):
    quote = "\n".join(mark + line for line in ["On file:", "", DECOY])
    assert written(mail(f"Tuesday, April 7, 2026, 9:14:00 AM, you wrote:\n\n{quote}\n\n{TYPED}")) == ORDERS


def test_line_between_quoted_ones_is_read_if_it_would_have_fitted_on_the_first():
    assert written(mail(f"> {'word ' * 14}w\n{ORDERS[1]}\n> {'word ' * 15}")) == [ORDERS[1]]


def test_sender_is_told_of_a_line_taken_for_the_end_of_a_quoted_one():
    (remark,) = read(mail(f"> {'word ' * 15}\n{DECOY}\n> at once.")).remarks
    assert "line 2." in remark


@pytest.mark.parametrize("heading", ["Signed on as England in 'alpha'.", HEADERS["the judge's own"]])
class TestJudgesMailWithNoAttribution:
    @pytest.mark.parametrize("mark", ["» ", ": ", "} ", "J> "])
    def test_any_mark_makes_it_a_marked_quote(self, heading, mark):
        assert written(mail(f"{mark}{heading}\n{mark}\n{mark}{DECOY}\n\n{TYPED}")) == ORDERS

    @pytest.mark.parametrize("before", ["<< ", "Map", "[Map] "])
    def test_it_is_known_behind_a_bracket_or_the_maps_caption(self, heading, before):
        assert written(mail(f"{TYPED}\n\n{before}{heading}\n\n{DECOY}")) == ORDERS


@pytest.mark.parametrize("gap", ["    ", "\xa0 ", " ", ""])
@pytest.mark.parametrize(
    "opening",
    [
        "On Tuesday, April 7, 2026, 09:14:00 AM GMT+1, Judge <judge@example.org> wrote:  ",
        "Le mardi 7 avril 2026 à 09:14:00 UTC+1, Judge <judge@example.org> a écrit :",
        "-------- Original message --------From: Judge <judge@example.org> Date: 07/04/2026 09:14 To: England",
        "----- Üzenet ----- Kitől: <france@example.net>Mikor: 2026. április 7. 09:14",
    ],
)
def test_last_line_is_read_though_the_client_ran_its_opening_into_it(gap, opening):
    assert written(mail(f"{TYPED}{gap}{opening}\n\n{DECOY}")) == ORDERS


@pytest.mark.parametrize("opening", ["*-----Original Message-----*", "*On 7 April 2026 at 09:14, Judge wrote:*"])
def test_opening_may_be_in_bold(opening):
    assert written(mail(f"{TYPED}\n\n{opening}\n{DECOY}")) == ORDERS


def test_gap_within_an_attribution_does_not_split_it():
    assert written(mail(f"{TYPED}\nOn Tue,  Apr  7, 2026 at 9:14,  Judge <judge@example.org> wrote:\n> x")) == ORDERS
