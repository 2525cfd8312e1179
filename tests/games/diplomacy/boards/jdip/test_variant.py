import json
import shutil
import zipfile

import pytest

from judge.cli import main
from judge.core import cpu
from judge.core.errors import JudgeError
from judge.games.diplomacy.boards import loading
from judge.games.diplomacy.boards.jdip.files import MOST_BYTES
from judge.host.requests import budget
from tests.support.jdip import BORDERS, VARIANT, imported, install, save_variant
from tests.support.office import GM
from tests.support.table import Table

HOME_ONLY = "VALUE_BUILDS_HOME_ONLY"
SECOND = VARIANT.replace("Twin Seas", "Twin Seas [Late]").replace("twins, seas2", "late").replace("850", "900")


@pytest.fixture
def convert(tmp_path):
    def run(variant_name=None, winter=None, **changes):
        folder = save_variant(tmp_path / "twin", **changes)
        variant, notes = imported(folder, variant_name=variant_name, map_name="none", winter=winter)
        return variant.definition["board"], notes

    return run


@pytest.fixture
def command(capsysbinary):
    def run(*words):
        status = main(["board", "import", *map(str, words)])
        out, err = capsysbinary.readouterr()
        return status, out and json.loads(out), err.decode()

    return run


def test_powers_rules_and_borders_carry_over(convert):
    file, notes = convert()
    assert notes == []
    rules = [file[key] for key in ("name", "title", "start", "victory", "winter")]
    assert rules == ["twin-seas", "Twin Seas", "S850M", 4, "homes"]
    assert file["powers"]["Moors"] == {
        **{"adjective": "Moorish", "letter": "R", "aliases": ["Mauri", "Far West"]},
        **{"units": ["A ALP", "F CAP/SC"], "centers": ["ALP", "CAP"], "homes": ["ALP"]},
    }
    kinds = [f"{each['code']} {each['kind']}" for each in file["provinces"]]
    assert kinds == ["ALP land", "BAY sea", "CAP coast", "DEL coast", "ISL island", "PEA impassable", "SOU sea"]
    assert file["army"] == [["ALP", "CAP"], ["CAP", "DEL"]]
    assert file["fleet"] == [["BAY", "CAP/NC"], ["BAY", "DEL"], ["CAP/SC", "SOU"], ["DEL", "SOU"], ["ISL", "SOU"]]


@pytest.mark.parametrize(
    ("old", "new", "key", "value"),
    [
        (HOME_ONLY, "VALUE_BUILDS_ANY_OWNED", "winter", "anywhere"),
        ("Spring, 850, Movement", "Fall, 1900, Adjustment", "start", "W1900A"),
        ("Spring, 850, Movement", "fall 01 movement", "start", "F1M"),
    ],
)
def test_other_rules_that_the_judge_has(convert, old, new, key, value):
    assert convert(variants=(old, new))[0][key] == value


def border(attributes):
    defined = f'<PROVINCES><BORDER_DEFINITIONS><BORDER id="b" {attributes}/></BORDER_DEFINITIONS>'
    return {"borders": ("<PROVINCES>", defined, 'fullname="Bay"', 'fullname="Bay" borders="b"')}


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"variants": (HOME_ONLY, "VALUE_BUILDS_ANY_IF_HOME_OWNED")}, "only while a home centre is owned"),
        ({"variants": (HOME_ONLY, "VALUE_WINGS_ENABLED")}, "wings"),
        ({"variants": ('unit="army"', 'unit="wing"')}, "wings"),
        ({"variants": (HOME_ONLY, "VALUE_PATHS_EXPLICIT")}, "convoys that must name their route"),
        ({"variants": (HOME_ONLY, "VALUE_FOG")}, "the option VALUE_FOG"),
        ({"variants": ('"Danes" active="true"', '"Danes" active="false"')}, r"inactive powers.*\(Danes\)"),
        ({"variants": ('name="Danes"', 'name="Danes" emergency="true"')}, r"emergency measures.*\(Danes\)"),
        ({"variants": ("850", "50 BC")}, "years BC"),
        (border('from="del" baseMoveModifier="-1"'), "difficult borders"),
        (border('season="fall"'), "close in one season"),
        (border('from="del"'), r"closed one way \(Bay\)"),
        ({"variants": ('province="isl"', 'province="bay"')}, r"centres that only fleets can enter \(Bay\)"),
        ({"borders": ("bay, sou", "sou")}, r"lead one way \(Bay to Delta\)"),
        ({"borders": ('Fréhel"', 'Fréhel" isConvoyableCoast="true"')}, "several coasts"),
    ],
)
def test_a_missing_rule_is_refused_by_its_name(convert, changes, rule):
    with pytest.raises(JudgeError, match=f"Twin Seas cannot be imported. The judge has no rule for:\n  .*{rule}"):
        convert(**changes)


def test_a_border_rule_that_no_province_uses_is_no_bar(convert):
    assert convert(borders=border('season="fall"')["borders"][:2]) == convert()


def test_the_operator_may_choose_another_build_rule(convert):
    file, _ = convert(winter="anywhere", variants=(HOME_ONLY, "VALUE_BUILDS_ANY_IF_HOME_OWNED"))
    assert file["winter"] == "anywhere"


def test_the_import_says_what_it_leaves_out(convert):
    endings = '<GAME_LENGTH value="35"/><YEARS_WITHOUT_SC_CAPTURE value="7"/>'
    influence = '<DESCRIPTION>Tides</DESCRIPTION><INFLUENCE province="bay" power="danes"/></VARIANT>'
    file, notes = convert(
        variants=('<WINNING_SUPPLY_CENTERS value="4"/>', endings, "</VARIANT>", influence),
        borders=('<UNIQUENAME name="cape"/>', '<UNIQUENAME name="cape"/><UNIQUENAME name="b.a.y."/>'),
    )
    said = ["stands for Bay", "takes them all", "after 35 years", "after 7 years", "description", "coloured"]
    assert file["victory"] == 4
    assert all(words in note for words, note in zip(said, notes, strict=True))


def test_an_abbreviation_that_is_no_code_stays_as_a_name(convert):
    renamed = ('"alp"', '"alp2"', "alp ", "alp2 ", '"isl"', '"via"', " isl", " via")
    file, (note,) = convert(variants=renamed[:2] + renamed[4:6], borders=renamed)
    names = {each["name"]: (each["code"], each["aliases"]) for each in file["provinces"]}
    assert (names["Alpha"], names["Isle"]) == (("AL2", ["alp2"]), ("ISL", ["via"]))
    assert "alp2 is AL2 and via is ISL" in note


def test_of_several_variants_the_one_named_as_the_folder_needs_no_naming(tmp_path):
    folder = save_variant(tmp_path / "twin_seas", variants=("</VARIANTS>", SECOND + "</VARIANTS>"))
    assert imported(folder, map_name="none")[0].definition["board"]["title"] == "Twin Seas"


def test_one_of_several_variants_is_chosen_by_any_of_its_names(convert):
    both = {"variants": ("</VARIANTS>", SECOND + "</VARIANTS>")}
    starts = [convert(name, **both)[0]["start"] for name in ("twin seas", "SEAS2", "twin-seas-late", "late")]
    assert starts == ["S850M", "S850M", "S900M", "S900M"]
    for name in (None, "twin"):
        with pytest.raises(JudgeError, match=r"Give --variant one of:\n  Twin Seas\n  Twin Seas \[Late\]"):
            convert(name, **both)


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"borders": ("cap pea", "cap peek")}, "borders.xml, line 4: there is no province 'peek'"),
        ({"borders": ('fullname="Delta"', 'fullname="Alpha"')}, "borders.xml, line 12: 'Alpha' stands for Alpha too"),
        ({"borders": (' shortname="del"', "")}, "borders.xml, line 12: PROVINCE has no shortname"),
        ({"borders": ('type="nc"', 'type="up"')}, "borders.xml, line 9: the type must be"),
        ({"borders": ("</PROVINCES>", "")}, r"borders.xml cannot be read as XML: .* line \d+"),
        ({"borders": (BORDERS, "")}, "borders.xml cannot be read as XML"),
        ({"variants": ('owner="danes"', 'owner="dames"')}, "variants.xml, line 17: there is no power 'dames'"),
        ({"variants": ("Spring, 850", "Summer, 850")}, "variants.xml, line 13: the turn is written like"),
        ({"variants": ('value="4"', 'value="four"')}, "variants.xml, line 14: 'four' is not a whole number"),
        ({"variants": ('unit="army"', 'unit="tank"')}, "variants.xml, line 19: the unit must be"),
        ({"variants": ("borders.xml", "gone.xml")}, "There is no file 'gone.xml' in"),
        ({"borders": ("</PROVINCES>", "</PROVINCES>" + " " * MOST_BYTES)}, "larger than 5,000,000 bytes"),
    ],
)
def test_a_fault_names_its_file_and_line(convert, changes, fault):
    with pytest.raises(JudgeError, match=fault):
        convert(**changes)


@pytest.mark.parametrize(
    "uri", ["../outside.xml", "%2E%2E/outside.xml", "{}/outside.xml", "file:{}/outside.xml", "link"]
)
def test_no_file_outside_the_folder_is_read(convert, tmp_path, uri):
    (tmp_path / "outside.xml").write_text(BORDERS, "utf-8")
    (save_variant(tmp_path / "twin") / "link").symlink_to(tmp_path / "outside.xml")
    with pytest.raises(JudgeError, match="There is no file"):
        convert(variants=("borders.xml", uri.format(tmp_path)))


def test_no_entity_reads_a_file_or_multiplies(convert, tmp_path):
    (tmp_path / "outside.xml").write_text('<UNIQUENAME name="secret"/>')
    (tmp_path / "outside.dtd").write_text("""<!ENTITY e9 '<UNIQUENAME name="secret"/>'>""")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for doctype in (
        f'[<!ENTITY e9 SYSTEM "{tmp_path}/outside.xml">]',
        f'SYSTEM "{tmp_path}/outside.dtd"',
        f'[<!ENTITY % more SYSTEM "{tmp_path}/outside.dtd">%more;]',
        f'[<!ENTITY e0 "ha">{laughs}]',
    ):
        with pytest.raises(JudgeError, match="cannot be read as XML"):
            convert(borders=("<PROVINCES>", f"<!DOCTYPE PROVINCES {doctype}><PROVINCES>", "<UNIQUE", "&e9;<UNIQUE"))


def test_a_zip_or_the_index_gives_what_the_folder_gives(command, tmp_path):
    folder = save_variant(tmp_path / "twin")
    flat = shutil.make_archive(tmp_path / "flat", "zip", folder)
    nested = shutil.make_archive(tmp_path / "nested", "zip", tmp_path, "twin")
    status, file, said = expected = command(folder)
    assert (status, file["title"], said) == (0, "Twin Seas", "")
    assert [command(path) for path in (flat, nested, folder / "variants.xml")] == [expected] * 3


def test_flags_take_the_place_of_what_the_variant_says(command, tmp_path):
    _, file, _ = command(save_variant(tmp_path / "twin"), "--name", "duo", "--victory", 2, "--map", "none")
    assert (file["name"], file["victory"], "shapes" in file) == ("duo", 2, False)


def test_the_command_refuses_what_is_no_variant(command, tmp_path):
    folder = save_variant(tmp_path / "twin")
    (tmp_path / "text.zip").write_text("no zip")
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("variants.xml", " " * (MOST_BYTES + 1))
    for words, cause in (
        ([tmp_path / "text.zip"], "is not a zip"),
        ([tmp_path / "big.zip"], "larger than"),
        ([tmp_path], "There is no file 'variants.xml'"),
        ([tmp_path / "twim"], "twim"),
        ([tmp_path / "twim", "--variant", "x"], "twim"),
        ([folder, folder], "one folder or zip"),
        ([folder, "--duality"], "for njudge's files"),
        ([folder, "--map", "etching"], "Give --map one of:\n  Line drawing\n  Painting\n  none"),
    ):
        status, file, said = command(*words)
        assert (status, file) == (1, b"")
        assert cause in said


def test_a_game_plays_on_with_its_art_when_the_files_are_gone(office, tmp_path):
    path = install(office, imported(save_variant(tmp_path / "twin"))[0])
    table = Table(office, "duel", "twin-seas").start()
    path.unlink()
    shutil.rmtree(tmp_path / "twin")
    table.send("MOORS", "A Alpha - Cape\nF Cape Frehel - Sound")
    table.pass_deadline()
    assert table.show()["units"]["MOORS"] == ["A CAP", "F SOU"]
    table.send("MOORS", "A CAP - ISL\nF SOU C A CAP - ISL")
    table.pass_deadline()
    assert table.show()["centers"]["MOORS"] == ["ALP", "CAP", "ISL"]
    assert "Drawn by A &amp; B" in office.game("duel").rules.draw(table.last("DANES", "Results").scene)


def test_looking_through_the_boards_costs_the_mail_no_time(office, tmp_path, monkeypatch):
    path = install(office, imported(save_variant(tmp_path / "twin"))[0])
    path.write_text(path.read_text("utf-8").replace('"#d2b48c"', '"tan"'), "utf-8")
    allowances, examine = [], loading.examine_without_shapes
    monkeypatch.setattr(
        loading, "examine_without_shapes", lambda *args: allowances.append(cpu.left()) or examine(*args)
    )
    assert office.send(GM, "create ?duel gm-secret twin-seas").says("fill must be a colour")
    assert min(allowances) > budget.SECONDS
