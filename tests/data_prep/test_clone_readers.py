"""The forms that only a clone has. The forms are the repositories'; the sentences are model-written."""

import json

import pytest

from copygec.errors import InputError
from data_prep.formats import Input
from data_prep.records import Damaged

PAIR = "猫胖。", "猫很胖。"
RAIN = "今天下雨了。"


@pytest.fixture
def read(tmp_path):
    def read(format, *contents):
        paths = [tmp_path / f"file{n}" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1), "utf-8")
        records = Input(format, paths[0], beside=tuple(paths[1:])).read()
        return [None if isinstance(r, Damaged) else (r.source, *r.references) for r in records]

    return read


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("json", [{"instruction": "改", "input": "猫胖。\n", "output": "猫很胖。"}, {"input": "狗瘦。"}]),
        ("json", {"0": {"source": "猫胖。", "target": "猫很胖。"}, "1": {}}),
        ("json", [{"source_text": "猫胖。", "target_text": "猫很胖。"}, 7]),
        (
            "gee",
            json.dumps({"messages": [{"content": "Do.\nSentence pair:\n猫胖。\n猫很胖。\nlist"}]}) + "\n{}",
        ),
    ],
)
def test_pairs_in_json(read, format, content):
    assert read(format, content) == [PAIR, None]


def test_parallel_files_keep_in_step(read):
    assert read("parallel", "\n猫胖。\n", "狗\n猫很胖。\n", "狗\n猫真胖。\n") == [None, (*PAIR, "猫真胖。")]
    with pytest.raises(InputError, match="file1: has 1 lines, but file0 has 2"):
        read("parallel", "猫胖。\n狗瘦。\n", "猫很胖。\n")


@pytest.mark.parametrize(
    ("source", "tags", "target"),
    [
        ("猫胖了的", "O I01 O D", "猫很胖了"),
        ("在见在见", "R7 O R7 O", "再见再见"),
        ("我去学校今天", "O W1 W1 W1 W2 W2", "我今天去学校"),
        ("猫胖", "O I0000", None),
        ("猫胖", "W1 O", None),
        ("ANUM年", "O O O O O", None),
    ],
)
def test_a_target_is_rebuilt_from_tags(read, source, tags, target):
    lines = "".join(f"{character}\t{tag}\n" for character, tag in zip(source, tags.split(), strict=True))
    found = read("tagged", f"{lines}\n{lines}", "I-type (2)\nI01\tI(很)\t9\nR7\tR(再)\t3\n")
    assert found == [target and (source, target)] * 2


@pytest.mark.parametrize(
    ("format", "content"),
    [
        ("c3", [[[f"男：{RAIN}", "女：好"], [{"question": "他们在说什么？"}], "1-1"]]),
        ("kdconv", [{"messages": [{"message": RAIN, "attrs": [{"attrvalue": "这是别的句子。"}]}]}]),
        ("ocnli", json.dumps({"sentence1": "嗯那个下雨了。", "sentence2": RAIN})),
        ("squad", {"data": [{"paragraphs": [{"context": f"《雨》（）是一本书。{RAIN}"}]}]}),
        ("cloze", {"data": [{"context": "[BLANK1]了。", "choices": ["刮风", "今天下雨"], "answers": [1]}]}),
        ("cloze", {"data": [{"context": f"他说[BLANK1]了。{RAIN}", "choices": ["刮风"], "answers": []}]}),
        ("articles", json.dumps({"text": f"雨\n\n{RAIN}"})),
        ("conllu", f"# sent_id = 1\n# text = {RAIN}\n1\t今天\n"),
        ("last-column", f"1\tcmn\t{RAIN}\n2\tcmn\t他说：“你来吧。\n3\tcmn\tTom is a 猫。\n"),
    ],
)
def test_only_whole_plain_sentences_are_clean_text(read, format, content):
    assert read(format, content) == [(RAIN,)]


def test_clean_text_gets_the_usual_widths(read):
    assert read("last-column", "今天是６月１日,你来不来?") == [("今天是6月1日，你来不来？",)]


def test_json_that_is_cut_short_or_of_another_shape_is_named(read):
    with pytest.raises(InputError, match="file0:3: isn't JSON"):
        read("kdconv", '[\n{"messages": []},\n{"mess')
    assert read("kdconv", [{"other": 1}]) == [None]
