from copygec.classroom.tally import Tally


def examples(scripted, *essays):
    tally = Tally("zh")
    for number, essay in enumerate(essays):
        tally.add(str(number), "", [scripted().correct(essay)])
    return [(example.essay, example.before, example.after) for example in tally.examples["sound-alike"]]


def test_three_examples_come_from_different_essays_and_different_sentences(scripted):
    essays = "我知到。你知到。", "我知到。", "他知到。", "她知到。", "谁知到？"
    assert examples(scripted, *essays) == [("0", "我知", "。"), ("2", "他知", "。"), ("3", "她知", "。")]


def test_a_sentence_with_one_error_comes_first(scripted):
    assert [essay for essay, *_ in examples(scripted, "我知到他很很好。", "很很好。你知到。")] == ["1", "0"]


def test_a_long_sentence_is_cut_around_its_edit(scripted):
    found = examples(scripted, "好" * 40 + "，我不知到" + "好" * 40)
    assert found == [("0", "…" + "好" * 14 + "，我不知", "好" * 18 + "…")]
