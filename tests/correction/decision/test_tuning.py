from dataclasses import replace

from copygec.correction.decision.tuning import THRESHOLDS, as_lines, choose, hint_threshold, sweep
from copygec.correction.record import Correction
from copygec.scoring.aligned_edits import Agreement
from copygec.text.edits import Hint, apply_edits, make_edit


def proposal(source, *edits):
    made = tuple(replace(make_edit(source, at, at + 1, text), confidence=p) for at, text, p in edits)
    return Correction(source, apply_edits(source, made), made)


CORRECTIONS = [
    proposal("我很高心，他不知到", (3, "兴", 0.9), (8, "道", 0.4)),
    proposal("他是学生", (0, "她", 0.2)),
    proposal("我门走吧"),
]
REFERENCES = [["我很高兴，他不知道"], ["他是学生"], ["我们走吧"]]


def test_each_threshold_counts_the_edits_that_reach_it():
    table = sweep(CORRECTIONS, REFERENCES)
    assert list(table) == THRESHOLDS
    assert table[0] == table[0.2] == Agreement(correct=2, proposed=3, gold=3, clean=1, clean_changed=1)
    assert table[0.25] == table[0.4] == Agreement(2, 2, 3, 1, 0)
    assert table[0.45] == table[0.9] == Agreement(1, 1, 3, 1, 0)
    assert table[0.95] == Agreement(0, 0, 3, 1, 0)


def test_of_equally_good_thresholds_the_highest_is_chosen():
    assert choose(sweep(CORRECTIONS, REFERENCES), most_changed=1) == 0.4


def test_more_right_edits_win_where_the_scores_are_within_the_slack():
    """F0.5 is 55.6%, 61.9% and 62.5%."""
    table = {
        0.2: Agreement(50, 100, 50, 1, 0),
        0.3: Agreement(26, 40, 50, 1, 0),
        0.4: Agreement(25, 35, 60, 1, 0),
    }
    assert [choose(table, 1, slack) for slack in (0, 0.01, 0.1)] == [0.4, 0.3, 0.2]


def test_the_highest_is_chosen_where_every_threshold_changes_too_much():
    table = {0.3: Agreement(5, 5, 5, 10, 3), 0.6: Agreement(1, 5, 5, 10, 2)}
    assert [choose(table, share) for share in (0.3, 0.2, 0.1)] == [0.3, 0.6, 0.6]


def test_the_table_marks_the_choice():
    lines = list(as_lines(sweep(CORRECTIONS, REFERENCES), 0.4, "stored"))
    assert [line.split() for line in lines if "<-" in line] == [
        ["0.40", "100.00", "66.67", "90.91", "0", "of", "1", "<-", "stored"]
    ]


def test_the_hint_threshold_is_the_lowest_that_keeps_marks_right_and_correct_records_clear():
    def hinted(source, confidence):
        return Correction(source, source, (), (Hint(0, 2, source[:2], confidence),))

    corrections = [*[hinted("我门走吧", 0.9)] * 6, hinted("他是学生", 0.62), hinted("她是学生", 0.41)]
    references = [*[["我们走吧"]] * 6, ["他是学生"], ["她是学生"]]
    # With both false hints, 6 of 8 marks are right, which is too few.
    assert [hint_threshold(corrections, references, share) for share in (1, 0.4)] == [0.45, 0.65]
