import pytest

from copygec.errors import InputError
from copygec.text.lists import read_keep_list
from copygec.text.phrases import Phrases


def kept_in(text, saved, folder):
    (folder / "keep").write_bytes(saved.encode("utf-8-sig"))
    return [text[start:end] for start, end in Phrases(read_keep_list(folder / "keep")).spans(text)]


@pytest.mark.parametrize(
    "saved",
    [
        "张高心\r\n\r\n 李明 \r\n",
        "张高心、李明",
        "人名：张高心，李明。",
        "张高心 李明",
        '1,"张高心",\n2,李明,',
        "张高心\t李明",
        "# 人名、认识\n1. 张高心  # 学生\n2、李明（老师）",
        "一、张高心\n二、李明",
        "1 张高心 - 学生\n- [x] 【李明】",
        "- “张高心”\n- `李明`",
    ],
)
def test_a_keep_list_as_users_save_it(tmp_path, saved):
    assert kept_in("张高心认识李明1年了，他是学生。", saved, tmp_path) == ["张高心", "李明"]


@pytest.mark.parametrize("phrase", ["VS Code", "C#", "#读书#", "《你好，李焕英》", "TCP/IP", "马克·吐温"])
def test_a_phrase_stays_whole(tmp_path, phrase):
    assert kept_in(f"你好，{phrase}", phrase, tmp_path) == [phrase]


def test_only_quotation_marks_keep_a_phrases_words_from_counting_alone(tmp_path):
    assert kept_in("高心，你好", "高心，你好", tmp_path) == ["高心，你好", "高心", "你好"]
    assert kept_in("高心，你好", "“高心，你好”", tmp_path) == ["高心，你好"]


@pytest.mark.parametrize(
    ("line", "cause"), [("帐号 → 账号", "is a pair"), ("李明,是", "“是” a word to keep")]
)
def test_what_is_no_list_of_words_is_refused(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"keep:2: .*{cause}"):
        kept_in("", f"张高心\n{line}", tmp_path)
