"""Seats of several powers, and players of several seats."""

import pytest

from tests.support.table import Table, address

SAM = "sam@example.net"


@pytest.fixture
def shared(office):
    """Three players, of whom one has England, Germany and Turkey."""
    table = Table(office, settings="set players 3").start()
    assert office.game("demo").seat_of("ENGLAND") == {"ENGLAND", "GERMANY", "TURKEY"}
    return table


def roles_at(table, where):
    return [sorted(member.roles) for member in table.office.game("demo").members_at(where)]


def test_replace_takes_only_the_powers_named_from_a_player_who_stays(shared):
    assert shared.master(f"replace England {SAM}").says("keeps Germany and Turkey")
    assert roles_at(shared, SAM) == [["ENGLAND"]] and roles_at(shared, address("England")) == [["GERMANY", "TURKEY"]]
    assert not shared.office.reply(shared.last("England"), "F Lon-Nth").accepted
    assert shared.office.reply(shared.office.last(SAM), "F Lon-Nth").accepted


def test_replace_gives_an_open_seat_whole(shared):
    shared.master(f"eject Germany\nreplace England {SAM}")
    assert roles_at(shared, SAM) == [["ENGLAND", "GERMANY", "TURKEY"]]


def test_reinstate_gives_back_the_whole_seat_that_another_has_taken(shared):
    assert shared.master(f"eject Germany\nreplace England {SAM}\nreinstate England").accepted
    assert roles_at(shared, address("England")) == [["ENGLAND", "GERMANY", "TURKEY"]] and not roles_at(shared, SAM)


def test_a_game_is_conceded_to_a_seat_by_any_list_of_its_powers(shared):
    game = shared.office.game("demo")
    winner = game.seat_of("RUSSIA")
    first, second = (min(seat) for seat in game.seats if seat != winner)
    assert shared.send(first, "set concede Russia, Germany").says("conceded to one seat")
    assert shared.send(first, f"set concede to {', '.join(sorted(winner))}").accepted
    shared.send(second, "set concede Russia")
    assert "conceded to Russia" in shared.show()["ending"]


def test_a_player_of_two_seats_can_order_ahead_for_both(table):
    table.master(f"replace Italy {address('France')}")
    assert table.send("France", "phase Fall 1901\nA Par-Bur\nA Rom-Apu").accepted
    table.master("process")
    assert (table.orders("France"), table.orders("Italy")) == (["A PAR - BUR"], ["A ROM - APU"])


def test_orders_sent_ahead_stay_secret_when_a_seat_is_parted(shared):
    shared.send("England", "phase Fall 1901\nF Lon-Wal\nA Mun-Boh")
    shared.master(f"replace Germany {SAM}")
    assert shared.last("England", "Your Seat Has Changed").says("please send it again")
    shared.office.reply(shared.office.last(SAM), "phase Fall 1901\nA Mun-Tyr")
    shared.send("England", "phase Fall 1901\nF Lon-Yor")
    shared.master("process")
    assert (shared.orders("England"), shared.orders("Germany")) == (["F LON - YOR"], ["A MUN - TYR"])
    assert "Munich -> Tyrolia" in shared.office.last(SAM, "Results").text
    assert "Munich -> Tyrolia" not in shared.last("England", "Results").text
