import json

import pytest
import requests

FIX = {"start": 8, "original": "心", "replacement": "兴", "comment": "<b>高兴</b>"}


@pytest.fixture(scope="module")
def essay(word_file):
    return word_file("😀你好。", "我很高心。", "", "我有一书。")


def track(url, edits, file):
    line = edits if isinstance(edits, bytes) else json.dumps(edits).encode()
    return requests.post(f"{url}/review/tracked", line + b"\n" + file, timeout=30)


def test_a_file_is_reviewed_as_one_text(url, essay):
    review = requests.post(f"{url}/review/word", essay, timeout=30).json()
    assert review["text"] == "😀你好。\n我很高心。\n\n我有一书。\n"
    assert [(e["start"], e["end"], e["replacement"]) for e in review["edits"]] == [
        (8, 9, "兴"),
        (15, 15, "本"),
    ]


def test_only_the_edits_sent_are_tracked(url, essay, tracked):
    ending = {"start": 17, "original": "", "replacement": "完", "comment": "end"}
    assert tracked(track(url, [FIX, ending], essay).content) == (
        ["😀你好。", "我很高[-心][+兴]。", "", "我有一书。[+完]"],
        ["<b>高兴</b>", "end"],
    )
    assert track(url, [], essay).content == essay


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (b"{", "JSON list"),
        ({}, "JSON list"),
        ([5], "each edit needs"),
        ([FIX | {"comment": "\0"}], "each edit needs"),
        ([FIX | {"replacement": "\ud83d"}], "each edit needs"),
        ([FIX | {"start": 7}], "do not fit"),
        ([FIX | {"start": -10}], "do not fit"),
        ([FIX | {"start": 18, "original": ""}], "do not fit"),
        ([FIX | {"original": "心。\n"}], "do not fit"),
        ([FIX, FIX], "do not fit"),
    ],
)
def test_edits_that_are_not_the_files_own_are_refused(url, essay, edits, cause):
    response = track(url, edits, essay)
    assert (response.status_code, cause in response.text) == (400, True)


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
