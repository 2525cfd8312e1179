"""From the invitation to the final score."""

from dataclasses import replace

import pytest

from judge.host.public import public_game
from tests.support.office import GM
from tests.support.table import Table, address

FRIENDS = [f"{name}@example.net" for name in ("ann", "bob", "cat", "dev", "eve", "fay")]
SAM, TOM = "sam@example.net", "tom@example.net"


def seat_of(office, who):
    return next((player for player in office.game("demo").players if who in player.addresses), None)


@pytest.mark.slow
def test_invasions_from_create_to_statements(office):
    table = Table(office, variant="invasions", settings="set schedule weekly, last year 460, start Jan 8, list")
    assert office.last(GM).says("SIGNON ?demo password")
    office.send("host@example.net", "observe demo pw")
    table.master(f"invite {', '.join(FRIENDS)}, Idle <idle@example.net>\nrelay host@example.net markdown")
    for friend, answer in zip(FRIENDS, ["YES", "yes!", "Yes please", "Hi,\nyes", "Count me in", "yes :)"], strict=True):
        (invitation,) = office.mails(friend)
        assert invitation.says(f"{GM} invites you") and invitation.says("Moves get a week")
        assert office.reply(invitation, answer).says("You have joined")
        assert office.last(GM).says(f"{friend} has joined")
    office.send(SAM, "standby demo Sams-pw")
    office.wait(days=5)
    assert sorted(len(seat_of(office, friend).roles) for friend in FRIENDS) == [2, 3, 3, 3, 3, 3]

    ann, bob = FRIENDS[:2]
    assert office.send(ann, "my games").says("Your orders are awaited. The deadline is")
    office.reply(office.last(bob), "set password Bobs-pw")
    roles = seat_of(office, bob).roles
    office.reply(office.last(bob), "resign")
    assert office.reply(office.last(SAM, "Take Over"), "Yes").says("You play")
    assert seat_of(office, SAM).roles == roles

    power = min(seat_of(office, ann).roles)
    unit = table.show()["units"][power][0]
    office.reply(office.last(ann), f"{unit} H\nA Atlantis - {unit[2:]}")
    assert table.master("remind").says("Reminded:")
    table.pass_deadline()
    receipts = table.master(f"receipts {power} S455M")
    assert receipts.says("Arrived Sat Jan 09 2027 10:19:00") and receipts.says(f"Filed: {unit} H")
    assert receipts.says("Refused: A Atlantis")
    assert office.last(ann, "Results").says("Scores as they stand")

    table.master("process")
    assert table.show()["ending"] == "Its last year, 460, has been played."
    centres, scores = table.show()["centers"], table.show()["scores"]
    squares = sum(len(each) ** 2 for each in centres.values())
    assert scores == pytest.approx({power: 100 * len(centres.get(power, ())) ** 2 / squares for power in scores})
    (last,) = [mail for mail in office.mails(ann) if mail.says("is over")]
    assert last.scene and "CENTRES, YEAR BY YEAR" in last.text.upper()
    assert last.says(f"{sum(scores[role] for role in seat_of(office, ann).roles):.1f}")

    office.reply(last, "EOG\nI blame the Huns.\nENDPRESS")
    assert office.send(bob, "signon demo Bobs-pw\neog\nSorry I left.").accepted
    assert not office.reply(office.last(bob, "Statement"), "broadcast\nHello").accepted
    office.wait(days=6)
    assert [mail.to for mail in office.sent if mail.says("I blame")] == [ann]
    office.wait(days=1)
    posted = [mail for mail in office.sent if mail.channel.startswith("forum")][-1]
    for mail in (office.last(SAM), office.last(bob), posted):
        assert mail.says("I blame the Huns.") and mail.says("Sorry I left.")
    site = public_game(office.db, office.desk.host.editions, "demo")
    assert site.tables[0].title == "Final scores, by sum of squares"
    assert "I blame the Huns." in site.events_from()[-1].text
    assert len(office.mails("idle@example.net")) == 1


def test_a_yes_takes_one_seat_and_only_for_whom_it_was_meant(office):
    table = Table(office, settings=f"set key sesame, comment Buy pills\ninvite {SAM} {SAM} {TOM}\ninvite {SAM}")
    (invitation,) = office.mails(SAM)
    assert not invitation.says("pills")
    office.send(SAM, "yes")
    office.reply(invitation, "yes", sender=TOM)
    office.reply(replace(invitation, references=(), message_id="<seat-2-0-" + "0" * 32 + "@example.org>"), "yes")
    assert office.reply(invitation, "Yes, but only after March").says("No seat is taken")
    assert office.reply(office.mails(TOM)[0], "No thanks").says("You have declined")
    office.reply(office.mails(TOM)[0], "yes")
    assert not office.game("demo").players
    office.reply(invitation, "yes")
    assert office.reply(invitation, "yes").says("You have your seat already")
    assert len(office.game("demo").players) == 1
    office.reply(office.last(SAM), "resign")
    assert office.last(GM).says(f"{SAM} has left")
    office.reply(invitation, "yes")
    assert not office.game("demo").players
    assert not table.master("invite " + " ".join(f"n{n}@example.net" for n in range(21))).accepted


def test_a_late_yes_finds_the_table_full(office):
    Table(office, settings=f"invite {SAM}").start()
    assert office.reply(office.last(SAM), "yes").says("has no seat left")


def test_a_start_date_can_bring_in_computer_players(office):
    table = Table(office, settings="set start Jan 5\nset empty seats dummy")
    office.wait(days=2)
    assert office.last(GM).says("still forming")
    table.master("set start +1h")
    office.send(SAM, "signon ?demo pw\nset preference T")
    office.wait(hours=2)
    assert seat_of(office, SAM).roles == {"TURKEY"}
    assert sum(player.dummy for player in office.game("demo").players) == 6


def test_dummy_all_leaves_people_their_seats(office):
    table = Table(office)
    office.send(SAM, "signon ?demo pw")
    table.master("dummy all")
    assert table.phase == "S1901M" and len(seat_of(office, SAM).roles) == 1


def test_a_seat_is_offered_to_each_standby_in_turn(office):
    table = Table(office).start()
    for volunteer in (SAM, TOM):
        office.send(volunteer, "standby demo pw")
    table.send("Italy", "resign")
    lapsed = office.last(SAM, "Italy")
    assert len(office.mails(TOM)) == 1
    office.wait(days=1)
    assert office.reply(lapsed, "yes").says("no longer on offer")
    table.send("Turkey", "resign")
    office.reply(lapsed, "yes")
    assert not seat_of(office, SAM)
    office.reply(office.last(TOM, "Italy"), "yes")
    assert seat_of(office, TOM).roles == {"ITALY"}


def test_a_newcomer_takes_one_power_of_several(office):
    table = Table(office, settings="set players 3").start()
    holder = max(office.game("demo").players, key=lambda player: len(player.roles))
    power = min(holder.roles)
    table.master(f"replace {power} {SAM}")
    assert seat_of(office, SAM).roles == {power}
    assert seat_of(office, holder.holder).roles == holder.roles - {power}
    office.reply(office.last(SAM), "resign")
    office.send(TOM, f"takeover {power}@demo pw")
    assert seat_of(office, TOM).roles == {power}


def test_my_games_goes_to_the_asker_alone(office):
    Table(office, "secret", settings=f"set gunboat\nreplace Italy {SAM}")
    table = Table(office).start()
    office.send(SAM, "signon Fdemo Pw-ecnarf\nmy games")
    assert office.last(SAM, "Your games").says("secret: Italy")
    assert not table.last("France").says("secret")


def test_receipts_hold_nothing_secret(office):
    table = Table(office).start()
    old = table.last("France")
    table.send("France", "A Par-Bur\nset draw\npress to E\nXyzzy\nendpress\nphase F1901M\nA Mar-Spa\nA Qwerty-Gas")
    assert not table.master("receipts France S1901M").accepted
    table.master("process")
    office.reply(old, "F Bre-Pic")
    for reply in (table.master("receipts France"), table.send("France", "receipts")):
        assert reply.says("Filed: A PAR - BUR") and reply.says("It came after the phase was played")
        assert not any(word in reply.text.upper() for word in ("XYZZY", "DRAW", "SPA", "QWERTY", "PIC", "ECNARF"))
    assert not table.send("England", "receipts France").accepted
    table.master(f"replace Italy {GM}")
    assert not table.master("receipts France").accepted


@pytest.mark.parametrize(
    ("lines", "russia", "france"),
    [
        ("declare draw", 1600 / 70, 900 / 70),
        ("set scoring centres\ndeclare draw", 400 / 22, 300 / 22),
        ("set scoring draw\ndeclare draw France, Italy", 0, 50),
        ("declare win France", 0, 100),
    ],
)
def test_a_declared_result_is_scored_and_can_be_undone(office, lines, russia, france):
    table = Table(office).start()
    table.master(lines)
    scores = table.show()["scores"]
    assert (scores["RUSSIA"], scores["FRANCE"], sum(scores.values())) == pytest.approx((russia, france, 100))
    assert table.last("Turkey").says("The master declared")
    table.master("resume")
    assert "scores" not in table.show()


def test_receipts_leave_out_a_block_sent_ahead_in_invasion_usa(office):
    table = Table(office, variant="invasion-usa").start()
    power = min(office.game("demo").status.acting)
    table.send(power, f"turn {power} 0\nplace 1 inf in Qwerty\nturn {power} 1\nmove 1 inf from Xyzzy to Plugh")
    table.master("process")
    reply = table.master(f"receipts {power}")
    assert reply.says("Qwerty") and not reply.says("Xyzzy")


def test_a_last_year_is_one_that_has_an_autumn(office):
    assert Table(office, variant="invasions").master("set last year 475").says("such as 470 or 480")


def test_a_power_with_no_centre_neither_blocks_a_draw_nor_shares_it(office):
    table = Table(office).start()
    assert table.master("\n".join(f"edit owner {centre} Russia" for centre in ("Vie", "Bud", "Tri"))).accepted
    for power in set(table.powers) - {"AUSTRIA"}:
        table.send(power, "set draw")
    assert table.show()["ending"].endswith("between England, France, Germany, Italy, Russia and Turkey.")


def test_the_master_hears_once_when_only_silent_seats_block_a_draw(office):
    table = Table(office).start()
    table.all_hold(but=["ITALY"])
    table.pass_deadline()
    for power in sorted(set(table.powers) - {"ITALY"}) * 2:
        table.send(power, "set draw")
    (told,) = [mail for mail in office.sent if "Silent Seats" in mail.subject]
    assert told.to == GM and told.says("silence of Italy")
    assert not office.send(address("Italy"), "my games").says("draw")


def test_my_games_follows_a_seat_to_its_new_address(table):
    table.send("France", f"set address {SAM}")
    assert table.office.send(SAM, "my games").says("demo: France")
    assert table.office.send(address("France"), "my games").says("in no game")


def test_the_next_steps_leave_out_what_is_set_already(office):
    created = office.send(GM, "create ?pub beer standard\nset schedule daily\nset list")
    steps = created.text.partition("NEXT STEPS")[2]
    assert "SET START" in steps
    assert "SET SCHEDULE" not in steps and "SET LIST" not in steps
