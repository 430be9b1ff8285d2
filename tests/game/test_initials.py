"""Who is asked for initials, and how they are entered."""

import pytest


@pytest.fixture
def signing(box):
    box.play(1, "hard")
    box.until("initials")
    return box


def slots(box):
    return box.bus.lcd.rows[0][-3:]


def test_the_score_is_on_disk_before_initials_are_asked_for(box):
    box.start("hard")
    box.repeat()
    box.disk_worker.stalled = True
    box.miss()
    box.wait(6000)
    assert (box.state, box.records) == ("over", [])
    box.disk_worker.resume()
    box.wait(1)
    assert (box.state, box.records) == ("initials", [("hard", "---", 1)])


def test_the_wheel_runs_through_letters_digits_space_and_back(signing):
    seen = ""
    for _ in range(39):
        seen += slots(signing)[0]
        signing.tap("next")
    assert seen == "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ←A"


def test_the_back_arrow_reopens_the_slot_before(signing):
    signing.tap("prev", "ok", "next", "ok", "prev")
    assert (slots(signing), signing.rows[1].index("^")) == ("B←A", 14)
    signing.tap("ok")
    assert (slots(signing), signing.rows[1].index("^")) == ("BAA", 13)
    signing.tap("next", "ok", "ok", "ok")
    assert signing.records == [("hard", "CAA", 1)]


def test_next_repeats_while_it_is_held(signing):
    signing.tap("next", ms=1030, then=1000)
    assert slots(signing) == "HAA"


def test_reset_keeps_the_letters_chosen_so_far(signing):
    signing.sign("JO")
    signing.tap("reset")
    assert signing.records == [("hard", "JO-", 1)]


def test_thirty_seconds_without_a_choosing_button_keep_the_letters_so_far(signing):
    signing.wait(29_000)
    signing.sign("J")
    for _ in range(29):
        signing.tap(0, then=940)
    assert signing.state == "initials"
    signing.wait(1000)
    assert (signing.state, signing.records) == ("record", [("hard", "J--", 1)])


@pytest.mark.parametrize("letters", ["ASS", "FDP", "CU ", " CU", "   "])
def test_blocked_or_blank_initials_become_dashes(signing, letters):
    signing.sign(letters)
    assert signing.rows[0] == "Place 1    --- 1"
    assert signing.records == [("hard", "---", 1)]


def finish(box, score, letters):
    """Play a game, and say whether initials were asked for."""
    box.play(score, "hard")
    box.until("initials", "record")
    if asked := box.state == "initials":
        box.sign(letters) if letters else box.tap("reset")
    return asked


def test_a_tie_goes_to_the_newcomer_unless_unnamed(box):
    for letters in ("OLD", "NEW", ""):
        assert finish(box, 2, letters)
    assert box.rows == ("Place 3    --- 2", "Best       NEW 2")
    assert [initials for _, initials, _ in box.records] == ["NEW", "OLD", "---"]


def test_only_the_table_or_the_best_since_power_on_earns_initials(boot):
    box = boot("table_size = 2")
    scores = (0, 5, 3, 2, 3)
    assert [finish(box, score, "AAA") for score in scores] == [False, True, True, False, True]
    box = boot("table_size = 2")
    assert finish(box, 2, "KID")
    assert box.rows == ("Place 4    KID 2", "Best       AAA 5")
    assert not finish(box, 1, "")
    assert [score for _, _, score in box.records] == [5, 3, 3, 2]


def test_changed_rules_start_a_new_table_and_lose_nothing(boot):
    finish(boot(), 3, "OLD")
    box = boot("[modes.hard]\nlives = 2")
    box.tap("hard")
    assert box.rows[0] == "HARD"
    finish(box, 1, "NEW")
    assert box.rows[1] == "Best       NEW 1"
    box = boot('[modes.hard]\ntitle = "TOUGH"')
    box.tap("hard")
    assert box.rows[0] == "TOUGH      OLD 3"
    assert len(box.records) == 2
