import hashlib
from dataclasses import replace

import pytest

from copygec.errors import InputError
from copygec.store.dictionary import read_characters, read_dictionary
from copygec.text.table import read_pairs
from copygec.training.prepared import (
    Prepared,
    build_dictionary,
    check_format,
    dev_files,
    folder_digest,
    read_sentences,
    write_folder,
)


def test_a_folder_reads_back_as_it_was_written(tmp_path):
    dev = [("狗瘦", "狗很瘦", "狗真瘦")]
    data = Prepared([("猫胖", "猫很胖", "mine")], dev, dev, ["猫 好"], ["狗好"])
    manifest = write_folder(tmp_path, data, build_dictionary(data, 3), {"note": 1})
    check_format(tmp_path)
    assert (manifest["lines"]["dict.txt"], manifest["note"]) == (3, 1)
    assert read_dictionary(tmp_path / "dict.txt") == {"猫": 3, "胖": 2, "好": 1}
    assert list(read_sentences(tmp_path / "clean.txt")) == [(1, "猫 好", ("猫 好",))]
    assert list(read_pairs(tmp_path / "dev.tsv")) == [(1, "狗瘦", ("狗很瘦", "狗真瘦"))]


def test_the_digest_is_of_the_files_as_they_are(tmp_path):
    data = Prepared([("猫胖", "猫很胖", "mine")], [], [], ["猫好"], ["狗好"])
    written = write_folder(tmp_path, data, {"猫": 1}, {})["digest"]
    (tmp_path / "manifest.json").unlink()
    sums = (f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.name}\n" for p in sorted(tmp_path.iterdir()))
    assert written == folder_digest(tmp_path) == hashlib.sha256("".join(sums).encode()).hexdigest()
    (tmp_path / "clean.txt").write_text("猫坏\n", "utf-8")
    assert folder_digest(tmp_path) != written


def test_native_dev_is_there_only_while_the_data_has_any(tmp_path):
    plain = Prepared([("猫胖", "猫很胖", "mine")], [], [], [], [])
    digest = write_folder(tmp_path, replace(plain, native_dev=[("气车", "汽车")]), {}, {})["digest"]
    assert dev_files(tmp_path) == [tmp_path / "dev.tsv", tmp_path / "native-dev.tsv"]
    assert folder_digest(tmp_path) == digest
    assert write_folder(tmp_path, plain, {}, {})["digest"] == folder_digest(tmp_path) != digest
    assert dev_files(tmp_path) == [tmp_path / "dev.tsv"]


def test_fairseqs_padding_is_no_character(tmp_path):
    (tmp_path / "dict.txt").write_text("猫 9\nmadeupword0000 0\nmadeupword0001 0\n", "utf-8")
    assert read_characters(tmp_path / "dict.txt") == ["猫"]


@pytest.mark.parametrize(
    ("name", "text", "read", "message"),
    [
        ("t.tsv", "甲\t乙\n丙\n丁\t戊\n", lambda p: list(read_pairs(p)), "t.tsv:2: .*broken in two"),
        ("dict.txt", "甲 3\n甲乙 2\n", read_characters, "dict.txt:2: expected"),
        ("manifest.json", '{"format": 2}', lambda p: check_format(p.parent), "data format 2 is unknown"),
    ],
)
def test_bad_prepared_data(tmp_path, name, text, read, message):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)
