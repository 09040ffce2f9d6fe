import json

import pytest
import requests

TEXT = "😀你好。\n我很高心。\n\n我有一书。\n"
FIX = {"start": 8, "end": 9, "replacement": "兴", "comment": "<b>高兴</b>"}


@pytest.fixture(scope="module")
def essay(word_file):
    return word_file("😀你好。", "我很高心。", "", "我有一书。")


def track(url, marks, file, text=TEXT):
    line = marks if isinstance(marks, bytes) else json.dumps({"text": text, "marks": marks}).encode()
    return requests.post(f"{url}/review/download", line + b"\n" + file, timeout=30)


def test_a_file_is_reviewed_as_one_text(url, essay):
    review = requests.post(f"{url}/review/word", essay, timeout=30).json()
    assert review["text"] == TEXT
    assert [(e["start"], e["end"], e["replacement"]) for e in review["edits"]] == [
        (8, 9, "兴"),
        (15, 15, "本"),
    ]


def test_only_the_edits_sent_are_tracked(url, essay, tracked):
    ending = {"start": 17, "end": 17, "replacement": "完", "comment": "end"}
    assert tracked(track(url, [FIX, ending], essay).content) == (
        ["😀你好。", "我很高[-心][+兴]。", "", "我有一书。[+完]"],
        ["<b>高兴</b>", "end"],
    )
    assert track(url, [], essay).content == essay


@pytest.mark.parametrize(
    ("mark", "paragraphs", "comments", "untracked"),
    [
        ((2, 7, "们好。\n他很"), ["😀你[-好。][+们好。]", "[-我很][+他很]高心。"], [], 0),
        ((3, 6, "，我"), ["😀你好。", "我很高心。"], ["。 我 → ，我"], 1),
        ((8, 9, "兴\n"), ["😀你好。", "我很高心。"], ["心 → 兴"], 1),
        ((1, 9, None, "a\0b\ud83d"), ["😀你好。", "我很高心。"], ["a\ufffdb\ufffd"], 0),
    ],
)
@pytest.mark.parametrize("is_typed", [False, True])
def test_a_mark_across_paragraphs_is_never_lost(
    url, essay, tracked, is_typed, mark, paragraphs, comments, untracked
):
    sent = dict(zip(["start", "end", "replacement", "comment"], mark, strict=False))
    response = track(url, [sent], b"" if is_typed else essay)
    found, remarks = tracked(response.content)
    assert (found[:2], remarks, int(response.headers["Untracked"])) == (paragraphs, comments, untracked)


@pytest.mark.parametrize(
    ("marks", "text", "cause"),
    [
        (b"{", TEXT, "must be JSON"),
        (b"[" * 100_000, TEXT, "must be JSON"),
        ([5], TEXT, "must be JSON"),
        ([FIX | {"start": -10}], TEXT, "must be JSON"),
        ([FIX | {"start": 10}], TEXT, "do not fit"),
        ([FIX | {"start": 18, "end": 18}], TEXT, "do not fit"),
        ([FIX, FIX], TEXT, "do not fit"),
        ([FIX], TEXT.replace("书", "本"), "do not fit"),
    ],
    ids=range(8),
)
def test_marks_that_are_not_the_files_own_are_refused(url, essay, marks, text, cause):
    response = track(url, marks, essay, text)
    assert (response.status_code, cause in response.json()["cause"]["en"]) == (400, True)


def test_files_that_cannot_be_checked_never_reach_the_model(serve, search, word_file, essay):
    address = f"{serve()}/review/word"
    for data, status, cause in [
        (b"", 400, "not a .docx file"),
        (essay[:-100], 400, "not a .docx file"),
        (b"%PDF-1.7", 400, "a PDF file"),
        (word_file("好" * 100_001), 413, "limit of 100,000"),
        (bytes(10_000_001), 413, "limit of 10,000,000 bytes"),
    ]:
        response = requests.post(address, data, timeout=30)
        assert (response.status_code, cause in response.text) == (status, True)
    assert search.batches == []
