"""One table of decorations, tried on commands, on pasted posts and on each game's orders."""

import pytest

from tests.support.table import Table

TAKEN = [
    "{}",
    "  {}\t",
    "- {}",
    "* {}",
    "• {}",
    "1. {}",
    "(2) {}",
    "[*]{}",
    "**{}**",
    "_{}_",
    "`{}`",
    "[b]{}[/b]",
    "[color=red][i]{}[/i][/color]",
    "- [b]{}[/b] // as agreed",
    "{} # as agreed, I hope",
    "{} /* as agreed */",
    "{} 🙂",
    "{} :)",
    "~~never mind~~ {}",
    "[s]never\nmind[/s]\n{}",
]
LEFT_OUT = [
    "~~{}~~",
    "- ~~{}~~",
    "[s]{}[/s]",
    "[strike][b]{}[/b][/strike]",
    "<del>{}</del>",
    "[s]\n{}\n[/s]",
    "~~never mind\n{}~~",
    "# {}",
    "// {}",
    "/*\n{}\n*/",
]


def command(office):
    table = Table(office).start()
    return lambda text: table.send("France", text), "set wait"


def pasted_post(office):
    table = Table(office).start()
    return lambda text: table.master(f"France:\n{text}"), "A Par - Bur"


def diplomacy(office):
    table = Table(office).start()
    return lambda text: table.send("France", text), "A Par - Bur"


def invasion_usa(office):
    table = Table(office, variant="invasion-usa").start()
    return lambda text: table.send("USA", text), "AUTO PLACE"


def campaign(office):
    table = Table(office, variant="fourteenth-century").start()
    table.master("force begin")
    return lambda text: table.send(min(office.game("demo").status.waiting), text), "RESULT draw"


def effect(office):
    game = office.game("demo")
    return game.rules.dump(game.state), [player.activity.wait for player in game.players]


@pytest.mark.slow
@pytest.mark.parametrize("reader", [command, pasted_post, diplomacy, invasion_usa, campaign])
def test_a_decorated_line_does_what_the_plain_one_does_and_a_struck_one_nothing(office, reader):
    send, line = reader(office)
    untouched, stored = effect(office), office.db.execute("SELECT record, state FROM games").fetchone()

    def result(text):
        reply = send(text)
        after = effect(office)
        with office.db.atomic():
            office.db.execute("UPDATE games SET record = ?, state = ?", stored)
        return after if reply.accepted else reply.text

    taken = result(line)
    assert taken != untouched and not isinstance(taken, str)
    assert [each for each in TAKEN if result(each.format(line)) != taken] == []
    assert [each for each in LEFT_OUT if result(each.format(line)) != untouched] == []
