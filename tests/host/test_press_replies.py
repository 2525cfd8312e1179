import pytest

from tests.support.office import GM
from tests.support.table import Table, address, password


@pytest.fixture
def press(table):
    """France's copy of press from Germany, which England shares."""
    table.send("Germany", "press to France, England\nShall we talk?\nendpress")
    return table.last("France", "Press")


def mail_to_others(table, since):
    return [mail for mail in table.office.sent[since:] if mail.to != address("France")]


def answer(table, mail, text):
    """The judge's reply, and what it sent to anyone else."""
    since = len(table.office.sent)
    return table.office.reply(mail, text), mail_to_others(table, since)


@pytest.mark.parametrize(
    "text",
    [
        "Yes",
        "Thanks!",
        "Hi Gert,\n\nSounds good :) Belgium is yours.\n\nCheers,\nAnn",
        "Will you move Munich to Ruhr? I'd like Burgundy left empty.",
        "My idea for you:\nA Mun-Ruh\nF Kie-Den\nWhat do you think?",
        "Help me against Italy and I will repay you.",
        "Try to keep Russia out of Sweden, will you?",
        "Set your mind at rest, I am no threat.",
    ],
)
def test_talk_answers_all_who_share_the_press(table, press, text):
    receipt, sent = answer(table, press, text)
    assert sorted(mail.to for mail in sent) == [address("England"), address("Germany")], receipt.text
    for mail in sent:
        assert text in mail.text and "Shall we talk" not in mail.text
        assert (mail.subject, mail.letter.author) == (press.subject, "France")
    assert receipt.says("went to England and Germany") and len(receipt.text.split("\n\n")) <= 3
    assert table.orders("France") == []


def test_the_conversation_goes_on_from_the_answer_and_from_the_receipt(table, press):
    receipt, _ = answer(table, press, "Gladly.")
    assert len(answer(table, receipt, "One more thing: beware of Italy.")[1]) == 2
    table.office.reply(table.last("England", "Press"), "Count me in.")
    assert table.last("France").says("Count me in") and table.last("Germany").says("Count me in")


@pytest.mark.parametrize(
    "text",
    [
        "A Par-Bur",
        "Hi,\n\nA Par-Bur\nset wait\n\nThanks,\nAnn Smith\nSmith & Sons, Leeds\n+44 113 496 0000",
        "Hello judge!\nHere are my orders:\nParis to Burgundy\nAnn",
        "A Par-Bur\nA Mar-Mos\n\nSent from my iPhone",
        f"signon demo {password('France')}\nA Par-Bur\nsignoff",
    ],
)
def test_orders_alone_are_filed_and_sent_to_nobody(table, press, text):
    reply, sent = answer(table, press, text)
    assert (sent, table.orders("France")) == ([], ["A PAR - BUR"]), reply.text
    assert answer(table, reply, "Why do you say that?")[1] == []


MIXED = [
    "Sure, let's be friends.\nA Par-Bur",
    "A Par-Bur\nA Mar-Spa\nI hope Germany falls for it",
    "Sounds fine to me, my friend.\nA Par-Brugundy",
    "Sounds fine to me, my friend.\nA Par-Mos",
    "That suits me very well.\nset draw",
    "I'm moving Paris to Burgundy.",
    f"I might. What's in it for me?\nMy pass word is {password('France')} if you want to move for me",
    "This turn I'll go with Par-Bur and Mar-Spa, please file them.",
    "That suits me very well.\nphase Fall 1901\nA Bur-Mun",
    f"That suits me very well.\nsignno demo {password('France')}",
]


@pytest.mark.slow
@pytest.mark.parametrize("text", MIXED)
def test_a_mixture_is_neither_sent_nor_filed_and_the_seat_is_awaited(table, press, text):
    table.all_hold()
    question, sent = answer(table, press, text)
    assert sent == [] and question.says("Was this press, or orders?"), question.text
    assert table.orders("France") == ["A MAR H", "A PAR H", "F BRE H"]
    assert [seat.roles for seat in table.office.game("demo").awaited()] == [{"FRANCE"}]
    assert password("France") not in "".join(table.office.db.conn.iterdump())


@pytest.mark.parametrize(
    ("word", "readers", "orders"),
    [
        ("SEND", 2, []),
        ("yes send it please, thanks", 2, []),
        ("press.", 2, []),
        ("orders\n\nSent from my iPhone", 0, ["A PAR - BUR"]),
        ("Cancel", 0, []),
    ],
)
def test_one_word_settles_it_once(table, press, word, readers, orders):
    question, _ = answer(table, press, MIXED[0])
    _, sent = answer(table, question, word)
    assert (len(sent), table.orders("France")) == (readers, orders)
    assert table.office.game("demo").player_of("FRANCE").held is None
    again, sent = answer(table, question, "send")
    assert sent == [] and not again.accepted


@pytest.mark.parametrize("text", ["yes", "both", "Those were my orders, sorry. Don't show Ann!"])
def test_an_unclear_answer_is_sent_to_nobody_and_loses_nothing(table, press, text):
    question, _ = answer(table, press, MIXED[0])
    again, sent = answer(table, question, text)
    assert sent == [] and table.send("France", "").says("until you answer the judge's question")
    assert [mail.says("let's be friends") for mail in answer(table, again, "send")[1]] == [True, True]


def test_a_forgotten_question_is_shown_again_and_can_be_answered_there(table, press):
    answer(table, press, MIXED[0])
    receipt = table.send("France", "A Par-Pic")
    assert receipt.says("let's be friends")
    assert len(answer(table, receipt, "Send")[1]) == 2


def test_talk_below_a_question_that_was_answered_is_not_sent_unasked(table, press):
    question, _ = answer(table, press, MIXED[0])
    answer(table, question, "cancel")
    assert answer(table, question, "Why did you ask me that?")[1] == []


def test_orders_below_press_that_was_never_ended_reach_no_rival(table):
    since = len(table.office.sent)
    reply = table.send("France", "press to Germany\nHelp me, please.\nAnn\n\nA Par-Bur\nA Mar S A Par-Bur")
    assert reply.says("Put ENDPRESS above them") and mail_to_others(table, since) == []
    assert table.send("France", "press to Germany\nMy plan:\n\nA Par-Pic\nendpress").accepted


def test_anonymous_press_with_its_writers_address_in_it_is_not_sent(office):
    table = Table(office, settings="set white/grey").start()
    assert not table.send("France", f"grey press to Italy\nBeware.\n{address('France')}").accepted
    assert table.send("France", "anonymous press to Italy\nBeware.").says("grey press went to Italy")


def test_held_orders_are_not_carried_into_the_next_phase(table, press):
    question, _ = answer(table, press, MIXED[0])
    table.master("process")
    assert not answer(table, question, "orders")[0].accepted
    assert table.orders("France") == []


def test_a_reply_finds_its_press_where_the_provider_replaced_the_message_id(table, press):
    press.message_id = "<0100018f@email.example.net>"
    assert len(answer(table, press, "Gladly.")[1]) == 2


def test_in_gunboat_a_reply_is_shown_back_and_sent_on_confirmation(office):
    table = Table(office, settings="set gunboat").start()
    table.send("Germany", "press to France: Shall we talk?")
    question, sent = answer(table, table.last("France", "Press"), "Gladly.\n\nAnn Smith")
    assert sent == [] and question.says("Ann Smith")
    question, sent = answer(table, question, "Gladly.")
    assert sent == []
    (mail,) = answer(table, question, "yes")[1]
    assert mail.says("Gladly") and "Smith" not in repr(mail) and "france.player" not in repr(mail)


def test_grey_press_can_be_answered_and_its_writer_stays_unknown(office):
    table = Table(office, settings="set white/grey").start()
    since = len(table.mails("France"))
    table.send("Turkey", "press grey to France: Italy will attack you.")
    question, _ = answer(table, table.last("France", "Grey"), "Who says so?")
    (mail,) = answer(table, question, "send")[1]
    assert mail.to == address("Turkey") and mail.says("Who says so?")
    office.reply(office.reply(mail, "A friend."), "send")
    assert table.last("France").says("A friend")
    assert "turkey" not in repr(table.mails("France")[since:]).lower()


def test_the_games_press_rules_hold_for_a_reply(table, press):
    table.master("set no partial")
    reply, sent = answer(table, press, "Gladly.")
    assert sent == [] and reply.says("only broadcasts")


def test_a_reply_to_a_broadcast_waits_for_confirmation(table):
    table.master("broadcast\nGood luck, all.\nendpress")
    question, sent = answer(table, table.last("France", "Broadcast"), "Thank you, and the same to you.")
    assert sent == [] and len(answer(table, question, "send")[1]) == 7


def test_a_master_who_only_reads_the_press_does_not_answer_it(table):
    table.master("set all press")
    table.send("Germany", "press to France: Shall we talk?")
    since = len(table.office.sent)
    table.office.reply(table.office.last(GM, "Press"), "Interesting.")
    assert [mail.to for mail in table.office.sent[since:]] == [GM]


@pytest.mark.parametrize(
    ("variant", "writer", "reader", "orders"),
    [
        ("invasion-usa", "West", "USA", "Place 2 infantry in Denver"),
        ("invasions", "Huns", "Franks", "Belgica to Lutetia"),
    ],
)
def test_orders_reach_no_rival_in_any_game(office, variant, writer, reader, orders):
    table = Table(office, variant=variant).start()
    table.send(writer, f"press to {reader}: Shall we talk?")
    since = len(office.sent)
    for text in orders, f"I shall think about it, old friend.\n{orders}":
        office.reply(table.last(reader, "Press: "), text)
    assert {mail.to for mail in office.sent[since:]} == {address(reader)}


def is_kept_back(table, text, power="France"):
    since = len(table.office.sent)
    table.office.reply(next(mail for mail in table.mails(power) if "Press: " in mail.subject), text)
    return {mail.to for mail in table.office.sent[since:]} == {address(power)}


def test_loose_moves_reach_no_rival(table, press):
    for text in "Burgundy", "Bur, Spa and Mao", "Spain for Marseilles, I reckon, as planned before", "holding":
        assert is_kept_back(table, text), text
    for text in "Burgundy should be left empty by both of us.", "Happy to help", "You have my support":
        assert not is_kept_back(table, text), text


def test_a_loose_retreat_reaches_no_rival(table, press):
    table.master("edit add Germany A Bur\nedit add Germany A Pic\nbecome Germany\nA Bur-Par\nA Pic S A Bur-Par")
    table.master("process")
    assert table.phase == "S1901R"
    for text in (
        "Gascony",
        "Hi,\nGascony",
        "Ouch. Well played.\nGas",
        "I suppose it has to be Gascony then",
        "just kill it, disband",
    ):
        assert is_kept_back(table, text), text
    assert answer(table, press, "Gascony")[0].says("Was this press, or orders?")
    assert not is_kept_back(table, "Ouch. Well played, and good luck in Denmark.")
    assert not is_kept_back(table, "Gascony", "England")
    assert not table.send("France", "press to Italy: Help!\nGascony").accepted


def test_a_loose_build_reaches_no_rival(table, press):
    table.send("France", "A Mar-Spa")
    table.master("process")
    table.master("process")
    for text in "Marseilles", "another fleet would be nice", "Good year.\nMar", "I think I will skip it, no builds":
        assert is_kept_back(table, text), text
    assert not is_kept_back(table, "Congratulations on a quiet year.")


def test_loose_orders_reach_no_rival_in_invasion_usa(office):
    table = Table(office, variant="invasion-usa").start()
    table.send("West", "press to USA: Shall we talk?")
    for text in "Denver", "Mostly Denver, the rest anywhere", "lots of infantry", "Denver is best":
        assert is_kept_back(table, text, "USA"), text
    assert not is_kept_back(table, "You will never see Denver.", "USA")


def test_a_question_that_a_later_one_replaces_is_not_dropped_in_silence(table, press):
    table.all_hold()
    answer(table, press, MIXED[0])
    table.master("broadcast\nGood luck, all.\nendpress")
    question, _ = answer(table, table.last("France", "Broadcast"), "Thank you, and the same to you.")
    assert question.says("nothing was sent or filed") and question.says("A Par-Bur")
    answer(table, question, "send")
    assert [seat.roles for seat in table.office.game("demo").awaited()] == [{"FRANCE"}]
