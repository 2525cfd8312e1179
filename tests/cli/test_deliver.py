import email
import email.policy
import resource

import pytest

from judge.cli import main
from judge.mail.incoming import MAX_BYTES
from tests.support.judge_process import GM, Judge, player, signon
from tests.support.postoffices import JUDGE, Embedded, write_mail

FRANCE = player("France")


@pytest.fixture
def judge(tmp_path):
    judge = Judge(tmp_path, f'address = "{JUDGE}"\noutbox = "outbox"')
    with judge.prepare() as preparation:
        preparation.game(settings="set list")
    return judge


def orders(text):
    return write_mail(FRANCE, f"{signon('France')}\n{text}")


def deliver(judge, *raws, options=()):
    files = [judge.settings.with_name(f"{number}.eml") for number in range(len(raws))]
    for file, raw in zip(files, raws, strict=True):
        file.write_bytes(raw)
    return main(["deliver", "--config", str(judge.settings), *options, *map(str, files)])


def sent(judge):
    paths = sorted(judge.settings.parent.glob("outbox/new/*"))
    return [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in paths]


def has_map(mail):
    return "image/png" in [part.get_content_type() for part in mail.walk()]


@pytest.mark.slow
def test_a_piped_mail_with_an_mbox_line_is_answered_with_its_map(judge):
    raw = orders("A Par-Bur")
    done = judge.run("deliver", stdin=f"From {FRANCE} Mon Jan  4 10:19:00 2027\n".encode() + raw.replace(b"\r", b""))
    (reply,) = sent(judge)
    assert (reply["To"], has_map(reply), done.stderr) == (FRANCE, True, b"")
    assert judge.show()["orders"]["FRANCE"] == ["A PAR - BUR"]


@pytest.mark.parametrize("stopped_clock", [False, True])
@pytest.mark.slow
def test_orders_in_the_file_after_a_process_are_for_the_next_phase(judge, stopped_clock):
    options = ["--now", judge.show()["deadline"][:11] + "00:00:00Z"] if stopped_clock else []
    assert deliver(judge, write_mail(GM, f"{signon('master')}\nprocess"), orders("A Par-Bur"), options=options) == 0
    game = judge.show()
    assert (game["phase"], game["orders"]["FRANCE"]) == ("F1901M", ["A PAR - BUR"])
    assert "Fall 1901" in (judge.data / "archive/demo/index.html").read_text()


@pytest.mark.slow
def test_many_files_are_answered_in_order_and_without_maps(judge):
    assert deliver(judge, *(write_mail(FRANCE, f"{signon('France')}\nA Par H", f"n{n}") for n in range(12))) == 0
    assert [(mail["Subject"], has_map(mail)) for mail in sent(judge)] == [(f"Re: n{n}", False) for n in range(12)]


def test_an_oversize_mail_is_refused(judge):
    assert deliver(judge, orders("A Par-Bur") + b"x" * MAX_BYTES) == 0
    assert [mail["Subject"] for mail in sent(judge)] == ["Your mail was not read"]


@pytest.mark.slow
def test_a_mail_that_cannot_be_recorded_is_left_with_the_mail_server(judge):
    raw = orders("A Par-Bur")
    full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))}
    assert b"not taken" in judge.run("deliver", stdin=raw, status=75, **full).stderr
    assert sent(judge) == []
    assert deliver(judge, raw) == 0
    assert len(sent(judge)) == 1
    judge.settings.write_text("address = ")
    assert deliver(judge, raw) == 75


@pytest.mark.slow
def test_a_recorded_mail_is_a_success_even_if_its_reply_must_wait(judge, capsys):
    with Embedded() as post:
        judge.settings.write_text(post.settings())
        post.stop_smtp()
        assert deliver(judge, write_mail(FRANCE, "list")) == 0
        assert "waits in the outbox" in capsys.readouterr().err
        post.start_smtp()
        assert main(["tick", "--config", str(judge.settings)]) == 0
        assert len(post.received[FRANCE]) == 1


def test_a_missing_file_or_a_time_without_an_offset_takes_nothing(judge, capsys):
    assert deliver(judge, orders("A Par-Bur"), options=["missing.eml"]) == 1
    with pytest.raises(SystemExit):
        deliver(judge, orders("A Par-Bur"), options=["--now", "2027-01-04T10:00"])
    assert "with an offset" in capsys.readouterr().err
    assert sent(judge) == []
