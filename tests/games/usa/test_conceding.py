"""Rule 8.3."""

from tests.games.usa.helpers import RULES, advance, filed, position, refusals, said, send

STATE = position("WEST", "W2 [WEST] WEST 1 inf")


def test_8_3_the_usa_concedes_at_any_time_and_the_winner_is_recorded():
    state = filed(STATE, "I concede.", "USA")
    assert RULES.status(state).waiting == set()
    step = advance(RULES.load(RULES.dump(state)))
    assert RULES.status(step.state).winners == {"WEST", "SOUTH", "EAST"}
    assert (RULES.show(step.state)["winner"], RULES.outcomes(step.state)) == ("invaders", ["Invaders win"])
    assert "The invaders have won, because the USA has conceded" in said(step)


def test_the_invaders_concede_together_in_secret_and_computers_do_not_object():
    state = filed(filed(STATE, "CONCEDE", "WEST"), "CONCEDE", "SOUTH")
    assert (RULES.status(state), RULES.describe(state)) == (RULES.status(STATE), RULES.describe(STATE))
    assert "conceded" not in RULES.on_file(state, frozenset(["EAST"]))
    assert RULES.status(filed(filed(state, "NO CONCEDE", "WEST"), "CONCEDE", "EAST")).waiting == {"WEST"}
    assert RULES.status(advance(RULES.seat_computers(state, frozenset(["EAST"]))).state).winners == {"USA"}


def test_an_old_mail_concedes_nothing_and_a_rollback_takes_a_concession_back():
    assert refusals(send(STATE, "CONCEDE", "USA", stale=True))
    assert RULES.reopen(filed(STATE, "CONCEDE", "USA")) == STATE


def test_a_concession_among_other_words_is_asked_about():
    step = send(STATE, "I concede. Well played everyone.", "USA")
    assert (step.state, "write CONCEDE on a line of its own" in refusals(step)[0]) == (STATE, True)
