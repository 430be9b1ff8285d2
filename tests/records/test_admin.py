"""The admin commands, as the owner types them."""

import io
import json

import pytest

from tests.support.process import eventually
from tests.support.scores import add, ids, score, store_in


@pytest.fixture
def store(folder):
    store = store_in(folder)
    add(
        store,
        *(score(f"e{n}", points=n) for n in range(1, 8)),
        score("h", "HHH", 3, "hard"),
        score("far", "FAR", 9, remote=True),
        score("old", "OLD", 20, rules="r0"),
    )
    return store


def listed(genius, *options):
    return [row["id"] for row in json.loads(genius("records", "list", "--json", *options).out)]


def test_list_shows_the_current_tables_best_first(genius, store):
    assert listed(genius) == ["e7", "e6", "e5", "e4", "e3", "h"]
    assert listed(genius, "--mode", "HARD") == ["h"]
    assert listed(genius, "--remote") == listed(genius, "--remote", "--all") == ["far"]
    assert len(listed(genius, "--all")) == 10
    best = json.loads(genius("records", "list", "--json").out)[0]
    assert best.items() >= {"mode": "easy", "rank": 1, "initials": "ABC", "score": 7}.items()
    assert "easy (old rules r0)  1     OLD   20" in genius("records", "list", "--all").out


def test_each_change_is_undone_in_turn_and_later_scores_are_kept(genius, store):
    states = []
    for words in (["delete", "E7"], ["rename", "e6", "xy"], ["reset", "--mode", "hard"], ["reset"]):
        states.append(genius("records", "export").out)
        assert genius("records", *words, "--yes").out.startswith("Done: ")
        assert genius("records", "export").out != states[-1]
    assert listed(genius, "--all") == []
    add(store, score("since", "NEW", 1, "master"), score("also", "---", 1))
    for state in reversed(states):
        genius("records", "undo", "--yes")
        rows = genius("records", "export").out.splitlines(keepends=True)
        assert "".join(row for row in rows if not row.startswith(("since", "also"))) == state
        assert {"since", "also"} <= set(ids(store))
    assert genius("records", "undo", "--yes").out == "There is nothing to undo.\n"


@pytest.mark.parametrize(
    ("words", "summary"),
    [
        (["reset"], "reset 10 scores of easy, hard"),
        (["delete", "h"], "delete HHH's 3 in hard"),
        (["rename", "h", "Z"], "rename HHH's 3 in hard to Z--"),
    ],
)
def test_a_change_says_what_it_will_do_and_asks(genius, store, monkeypatch, words, summary):
    before = store.path.read_bytes()
    monkeypatch.setattr("sys.stdin", stdin := io.StringIO("\nY\n"))
    refused = genius("records", *words)
    assert (refused.status, summary in refused.err, "--yes" in refused.err) == (1, True, True)
    stdin.isatty = lambda: True
    declined = genius("records", *words)
    assert (declined.status, summary in declined.out) == (1, True)
    assert store.path.read_bytes() == before
    assert genius("records", *words).out.endswith(f"Done: {summary}.\n")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["delete", "nope' OR 1 --", "-y"], "no score with the id"),
        (["rename", "h", "=1+1", "-y"], "not initials"),
        (["reset", "--mode", "eazy", "-y"], "Did you mean easy?"),
        (["export", "/nowhere/x.csv"], "No such file"),
    ],
)
def test_a_bad_request_changes_nothing(genius, store, words, said):
    before = store.path.read_bytes()
    result = genius("records", *words)
    assert (result.status, said in result.err, store.path.read_bytes()) == (1, True, before)


def test_export_never_overwrites_the_records(genius, store):
    assert genius("records", "export", store.path).status == 1
    assert len(ids(store)) == 10


def test_a_running_box_shows_a_change(genius, store, launch):
    peer = launch().connect()
    peer.send("records hard")
    assert peer.expect("record") == "record hard box 1 3 HHH"
    assert genius("records", "rename", "e7", "TOP", "--yes").err == ""
    eventually(lambda: "|EASY       TOP 7|" in genius("status").out)


def test_status_says_when_no_daemon_runs(genius):
    result = genius("status")
    assert (result.status, "not running" in result.err) == (1, True)


def test_stats_count_every_game_outlive_a_reset_and_name_unseen_buttons(box, genius):
    for points in (0, 2, 1, 1, 0, 0, 0, 0, 0, 0):
        assert json.loads(genius("stats", "--json").out)["unseen_buttons"] == {}
        box.tap("hard")
        box.play(points)
        box.until("menu")
    box.stop()
    genius("records", "reset", "--yes")
    stats = json.loads(genius("stats", "--json").out)
    assert sum(stats["days"].values()) == stats["games"] == 10
    scores = {"0": 7, "1": 2, "2": 1}
    assert stats["modes"] == {"hard": {"games": 10, "best": 2, "mean": 0.4, "scores": scores}}
    assert list(stats["unseen_buttons"]) == ["easy", "prev", "next", "ok", "reset"]
    assert "easy (10), prev (10)" in genius("stats").out
