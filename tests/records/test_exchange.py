"""Export and import, also of files that a spreadsheet has saved."""

import csv
import json

import pytest

from genius.records import scores
from tests.support.scores import add, ids, score, store_in

ODD = [
    score("s1", "---", 3, played=None),
    score("s2", "007", 4, "hard", remote=True),
    score("s3", "1E5", 3),
    score("s4", " A ", 3, rules="r0"),
    score("s5", "-A-", 3),
    score("s6", "ABC", 1)._replace(mode="mar-1"),
]
HEADER = "id,mode,initials,score,played\n"


@pytest.fixture
def exported(genius, folder):
    """Export in a format, and leave the box empty. Gives the text."""

    def exported(*options):
        add(store_in(folder), *ODD)
        text = genius("records", "export", *options).out
        for path in folder.glob("records.db*"):
            path.unlink()
        return text

    return exported


@pytest.fixture
def bring(genius, folder):
    def bring(text, encoding="utf-8"):
        (folder / "in").write_bytes(text.encode(encoding))
        return genius("records", "import", folder / "in")

    return bring


def stored(folder):
    return {one for _, one in store_in(folder).read(scores.everything)}


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_an_export_imports_whole_and_in_order(exported, bring, genius, options):
    text = exported(*options)
    assert "New scores: 6" in bring(text).out
    assert genius("records", "export", *options).out == text


def test_no_cell_of_an_export_is_a_formula_a_number_or_a_date_by_accident(exported):
    rows = list(csv.DictReader(exported().splitlines()))
    assert {row["initials"] for row in rows} == {"'---", "'007", "'1E5", "'_A_", "'-A-", "ABC"}
    assert "'mar-1" in {row["mode"] for row in rows}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", " , "),
        lambda text: text.upper(),
        lambda text: text.replace("'", ""),
        lambda text: "Recordes do salão,,\n\n" + text.replace("\n", ",,\n,,,\n"),
        lambda text: text + text,
        lambda text: text.replace(",no,", ",FALSE,").replace(",yes,", ",VERDADEIRO,"),
        lambda text: text.replace(",3,2027", ",3.0,2027"),
        lambda text: text.replace("2027-01-31T18:30:05Z", "31/01/2027 18:30:05"),
        lambda text: text.replace("2027-01-31T18:30:05Z", "1/31/27 6:30:05 PM"),
        lambda text: text.replace("2027-01-31T18:30:05Z", '"Jan 31, 2027 18:30:05"'),
        lambda text: text.replace("2027-01-31T18:30:05Z", "2027-01-31 15:30:05-03:00"),
        lambda text: "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines()),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_scores(exported, bring, folder, resave):
    assert bring(resave(exported())).err == ""
    assert stored(folder) == set(ODD)


def test_importing_twice_adds_nothing_and_revives_nothing(exported, bring, genius, folder):
    text = exported()
    bring(text)
    genius("records", "delete", "s1", "--yes")
    genius("records", "rename", "s3", "NEW", "--yes")
    genius("records", "reset", "--mode", "hard", "--yes")
    before = stored(folder)
    assert "New scores: 0" in bring(text).out
    assert stored(folder) == before


def test_an_import_can_be_undone_and_made_again(bring, genius, folder):
    bring(HEADER + "first,easy,ABC,3,")
    bring(HEADER + "second,easy,ABC,3,")
    add(store_in(folder), score("own"))
    genius("records", "undo", "--yes")
    assert ids(store_in(folder)) == ["own", "first"]
    assert "New scores: 1" in bring(HEADER + "second,easy,ABC,3,").out


def test_imports_lose_ties_and_obey_the_block_list(bring, folder):
    store = store_in(folder)
    add(store, score("before"))
    bring(HEADER + "rude,easy,ASS,5,\nfar,easy,FAR,5,\n")
    add(store, score("after"))
    assert ids(store) == ["after", "before", "far", "rude"]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("b,easy,ABC,many,", "score is 'many'"),
        ("b,easy,ABC,0,", "score is '0'"),
        ("b,easy,ABC,1.234,", "score is '1.234'"),
        ("b,easy,ABC", "score is ''"),
        ("b,easy,#NAME?,3,", "initials is '#NAME?'"),
        ("b,easy,7,3,", "dropped a zero"),
        ("=1+1,easy,ABC,3,", "id is '=1+1'"),
        ("b,gone,ABC,3,", "gone's rules"),
        ("b,easy,ABC,3,01/02/2027", "either way"),
        ("b,easy,ABC,3,soon", "played is 'soon'"),
        ("b,easy,ABC,3,0001-01-01", "since the year 2000"),
        ("a,easy,ABC,4,", "also on line 2"),
        ("b,easy,ABC,3,,extra", "more cells"),
        pytest.param("b," + "x" * 200_000, "field limit", id="huge"),
    ],
)
def test_a_bad_row_changes_nothing_and_is_named_by_its_line(bring, folder, row, said):
    result = bring(f"{HEADER}a,easy,ABC,3,\n\n{row}\n")
    assert (result.status, "line 4: " in result.err, said in result.err) == (1, True, True)
    assert stored(folder) == set()


@pytest.mark.parametrize(
    ("text", "encoding", "said"),
    [
        ("", "utf-8", "expected a header"),
        (HEADER, "utf-16", "UTF-8"),
        ('[\n{"id": }]', "utf-8", "line 2"),
        ('{"scores": []}', "utf-8", "a list of scores"),
        pytest.param("[" * 100_000, "utf-8", "not a list of scores", id="deep"),
    ],
)
def test_a_file_that_is_no_export_is_refused(bring, text, encoding, said):
    assert said in bring(text, encoding).err


def test_a_bad_entry_in_json_is_named_by_its_line(exported, bring):
    rows = json.loads(exported("--json"))
    rows[2]["score"] = True
    assert "line 24, entry 3: score is 'True'" in bring(json.dumps(rows, indent=1)).err


def test_a_file_past_the_limit_is_refused(genius, folder):
    with (folder / "in").open("wb") as file:
        file.truncate(65 << 20)
    assert "over 64 MiB" in genius("records", "import", folder / "in").err
