from data_prep.readers.converted import read_converted
from data_prep.records import MALFORMED, Record


def test_ascii_marks_are_widened_unless_the_reference_corrects_them(tmp_path):
    path = tmp_path / "news.tsv"
    path.write_text("好,花了1,000员!\t好,花了1,000元!\n好,走\t好，走\t好，走吧\n半行\n", "utf-8")
    assert list(read_converted(path)) == [
        Record("好，花了1,000员！", ("好，花了1,000元！",), "news"),
        Record("好,走", ("好，走", "好，走吧"), "news"),
        MALFORMED,
    ]
