import json
from pathlib import Path

import pytest

from judge.cli import main
from judge.games.diplomacy.boards.builtin import BUILT_IN
from judge.games.diplomacy.boards.finding import open_variant, variant_names
from judge.games.diplomacy.boards.loading import examine
from tests.games.diplomacy.boards.helpers import save, small

MAP = """# A strait
Alpha,        N alp
Mid-Bay,      w bay mid-bay
Cape Fréhel,  x cape
Delta,        S del
Sound,        w sou
Peak,         l pea
-1
alp-mv: cape del
cape-mv: ALP del
del-mv  alp cape
mid-bay-xc: cape/nc del sou
cape-nc: bay
cape-sc: sou
del-xc: bay
sou-xc: bay cape
pea-mv: pea
-1
Center order for summary report:
alp cape del
-1
"""
SEED = "S1850M\nN: A Alpha\nS: F Cape Fréhel/sc\n-1\nN.SS..\n-1\n"


@pytest.fixture
def board(capsysbinary):
    def run(*words):
        status = main(["board", *map(str, words)])
        out, err = capsysbinary.readouterr()
        return status, out.decode(), err.decode()

    return run


@pytest.fixture
def njudge(tmp_path, board):
    def run(*flags, map=MAP, seed=SEED):
        (tmp_path / "map.strait").write_text(map, "latin-1", newline="\r\n")
        (tmp_path / "seed.strait").write_text(seed, "latin-1")
        return board("import", tmp_path / "seed.strait", tmp_path / "map.strait", *flags)

    return run


def variant_of(text):
    variant, faults, _ = examine("test", json.loads(text))
    assert not faults
    return variant


@pytest.mark.parametrize("name", BUILT_IN)
def test_exported_board_checks_and_is_the_same_board(board, tmp_path, name):
    _, text, _ = board("export", name)
    (tmp_path / "copy.json").write_text(text, "utf-8")
    assert board("check", tmp_path / "copy.json")[0] == 0
    assert board("export", "copy", "--boards", tmp_path)[1] == text
    assert variant_of(text).definition["board"] == open_variant(name).definition["board"]


def test_export_spells_out_what_the_judge_assumes(board):
    file = json.loads(board("export", "fleet-rome")[1])
    italy = file["powers"]["Italy"]
    assert (file["victory"], italy["centers"], italy["homes"]) == (18, ["NAP", "ROM", "VEN"], ["NAP", "ROM", "VEN"])
    assert "based_on" not in file


def test_check_names_the_faults_and_fails(board, tmp_path):
    status, _, err = board("check", save(tmp_path / "bad.json", small() | {"army": [["ALP", "NIL"]], "victory": 9}))
    assert status == 1 and "'NIL'" in err and '"victory" is 9' in err


def test_missing_board_is_a_message(board, tmp_path):
    assert "There are standard, invasions" in board("export", "modern")[2]
    assert "cannot be read" in board("check", tmp_path / "none.json")[2]


def test_import_needs_no_flags(njudge):
    status, text, err = njudge()
    variant = variant_of(text)
    assert (status, variant.board.name, str(variant.calendar.start), variant.victory) == (0, "strait", "S1850M", 2)
    assert "--power N=NAME" in err
    assert variant.board.name_of("CAP/SC") == "Cape Fréhel (south coast)"
    assert variant.board.moves("F", "SOU") == ["BAY", "CAP/SC"]
    assert [province.kind for province in variant.board.provinces.values()] == [
        "land",
        "sea",
        "coast",
        "coast",
        "impassable",
        "sea",
    ]
    south = variant.nations["POWER-S"]
    assert (south.letter, str(south.units[0]), south.centers, south.homes) == ("S", "F CAP/SC", {"CAP", "DEL"}, {"DEL"})


def test_import_takes_what_the_files_lack_from_flags(njudge):
    text = njudge("--power", "N=Normans:Norman", "--power", "s=Saxons", "--victory", "3", "--winter", "anywhere")[1]
    variant = variant_of(text)
    assert [nation.adjective for nation in variant.nations.values()] == ["Norman", "Saxons"]
    assert (variant.victory, variant.winter.name) == (3, "anywhere")


def test_seed_without_owners_gives_each_power_its_homes(njudge):
    variant = variant_of(njudge(seed="F1900B\n-1\n")[1])
    assert (str(variant.calendar.start), variant.start().owners) == ("W1900A", {"ALP": "POWER-N", "DEL": "POWER-S"})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("l pea", "h pea", "map.strait, line 7: Peak has the type 'h'"),
        ("pea-mv", "pea-mx", "line 17: the judge has no rule for borders of the kind 'mx'"),
        ("del-xc: bay", "del-xc: bay nil", "line 15: there is no area 'nil'"),
        ("del-xc: bay", "del-xc: bay sou", "Delta borders Sound, but not the other way round"),
        ("w sou", "w sou bay", "'bay' stands for both Mid-Bay and Sound"),
        ("Center order", "Railway", "does not have the Railway rule"),
        ("N: A Alpha", "N A Alpha", "seed.strait, line 2: a unit is written like"),
        ("N: A Alpha", "N: F Alpha", "no fleet can stand in ALP"),
        ("N.SS..", "N.S", "each of the 6 areas"),
        ("S1850M\n", "", "starts with a phase, like S1901M: seed.strait does not"),
        ("l pea", "l0. pea", "line 7: this area has a city's value"),
        ("del-xc: bay", "del-xc: bay/mx", "line 15: the judge has no rule for borders of the kind 'mx'"),
        ("N: A Alpha", "N: W Alpha", "line 2: the judge has armies and fleets, and no wings"),
    ],
)
def test_import_refuses_what_it_cannot_convert(njudge, old, new, fault):
    status, text, err = njudge(map=MAP.replace(old, new), seed=SEED.replace(old, new))
    assert (status, text) == (1, "") and fault in err


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("S del", "Sw del", "A fleet cannot convoy in Delta"),
        ("w sou", "wl sou", "An army cannot stand in Sound"),
        ("alp cape del\n", "alp cape del\nExtra units\nR 1\n", "line 21: the table of extra units is left out"),
        ("Center order", "Tunnels", "line 19: the block 'Tunnels for summary report:' is left out"),
        ("N", "O", "Power-O loses the letter O"),
        ("Peak,         l pea\n", "Cap Peak, l peak\n", "made up the codes of 1 area, such as CAE for Cap Peak"),
        ("Alpha", "Alpha // Omega", "Province ALP, Alpha // Omega"),
    ],
)
def test_import_says_what_it_could_not_carry_over(njudge, old, new, note):
    assert note not in njudge()[2]
    status, _, err = njudge(map=MAP.replace(old, new).replace("pea-mv: pea\n", "\n"), seed=SEED.replace(old, new))
    assert status == 0 and note in err


def test_duality_lets_a_fleet_convoy(njudge):
    _, text, err = njudge("--duality", map=MAP.replace("S del", "Sw del"))
    assert "DEL" in examine("test", json.loads(text)).variant.board.waters and "cannot convoy" not in err


def test_import_reads_files_saved_as_utf8(tmp_path, board, njudge):
    latin = njudge()[1]
    for name, text in (("map.strait", MAP), ("seed.strait", SEED)):
        (tmp_path / name).write_text(text, "utf-8-sig")
    assert board("import", tmp_path / "map.strait", tmp_path / "seed.strait")[1] == latin


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        ({"ALP": "Pier #4"}, "Province ALP, Pier #4: the judge could not read its own line <Army Pier #4 to"),
        ({"BAY": "This // That"}, "Province BAY, This // That"),
        ({"ALP": "Shrine", "CAP": "Hestia", "DEL": "Shrine to Hestia"}, "Shrine to Hestia"),
    ],
)
def test_check_names_what_the_judge_could_not_read_back(board, tmp_path, names, fault):
    file = small()
    for province in file["provinces"]:
        province["name"] = names.get(province["code"], province["name"])
    status, _, err = board("check", save(tmp_path / "odd.json", file))
    assert status == 1 and "cannot be played in the judge's own words" in err and fault in err


@pytest.mark.parametrize(
    ("name", "passes"), [("Team #2", False), ("Broadcast", False), ("Press Gang", False), ("Holy See", True)]
)
def test_check_names_a_power_that_the_judge_could_not_read_back(board, tmp_path, name, passes):
    file = small()
    file["powers"][name] = file["powers"].pop("Moors")
    status, _, err = board("check", save(tmp_path / "odd.json", file))
    assert status == 0 if passes else "1 fault" in err and f"Power {name}:" in err


def test_standard_board_survives_a_trip_through_njudges_files(njudge):
    standard = open_variant("standard")
    board, letters = standard.board, {home: n.letter for n in standard.nations.values() for home in n.homes}
    types = {code: "w" if code in board.waters else "x" if code in board.centers else "l" for code in board.provinces}
    areas = [f"{board.name_of(code)}, {letter} {code.lower()}" for code, letter in (types | letters).items()]
    borders = [
        f"{place[:3]}-{'mv' if kind == 'A' else place[4:] or 'xc'}: {' '.join(board.moves(kind, place))}".lower()
        for kind, reach in board.reach.items()
        for place in reach
    ]
    units = [f"{nation.letter}: {unit}" for nation in standard.nations.values() for unit in nation.units]
    variant = variant_of(
        njudge(map="\n".join([*areas, "-1", *borders, "-1"]), seed="\n".join(["S1901M", *units, "-1"]))[1]
    )
    assert (variant.board.reach, variant.start(), variant.victory) == (board.reach, standard.start(), 18)


def test_manual_has_the_tables_of_the_boards(board):
    manual = (Path(__file__).parents[2] / "docs" / "abbreviations.md").read_text("utf-8")
    for name in ("standard", "invasions"):
        assert board("tables", name)[1] in manual


def test_example_in_the_manual_is_a_sound_board():
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text("utf-8")
    assert variant_of(manual.split("```json")[1].split("```")[0]).victory == 2


@pytest.mark.parametrize(
    ("name", "offered", "variant"),
    [("Strait.JSON", True, "strait"), ("My Strait.json", False, "my-strait"), ("strait", False, "strait")],
)
def test_check_says_what_to_type_and_warns_of_a_name_that_is_not_offered(tmp_path, board, name, offered, variant):
    status, out, _ = board("check", save(tmp_path / name, small()))
    assert status == 0 and out.endswith(f"CREATE ?game password {variant}\n")
    assert ("will not offer it" not in out) == offered == (variant in variant_names(tmp_path))


@pytest.mark.parametrize(
    ("given", "said"),
    [("jdip", "jdip/twin"), ("njudge", "map.x and seed.x"), ("a.svg", "only a picture"), ("b", "no file or folder")],
)
def test_import_of_the_wrong_thing_says_what_to_give(tmp_path, board, given, said):
    for name in ("jdip/twin/variants.xml", "njudge/map.x", "a.svg"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    status, _, err = board("import", tmp_path / given)
    assert status and said in err


def test_import_from_njudge_says_that_there_will_be_no_real_map(njudge):
    assert "maps will be diagrams" in njudge()[2]
