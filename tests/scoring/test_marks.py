from copygec.scoring.marks import Pointing, count_marks
from copygec.text.edits import Hint


def test_a_mark_is_right_if_it_touches_an_error():
    source, reference = "我很高心，他是学生，你不知到", "我很高兴，他是学生，你不知道"
    marks = [Hint(1, 3, "很高"), Hint(3, 4, "心"), Hint(7, 9, "学生")]
    assert count_marks(source, marks, [reference]) == Pointing(1, 2, 2, 3, 0, 0)
    assert count_marks(reference, marks[2:], [reference]) == Pointing(0, 0, 0, 1, 1, 1)
    assert count_marks(reference, [], [reference]) == Pointing(0, 0, 0, 0, 0, 1)
