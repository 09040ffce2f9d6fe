import random

import numpy as np
import pytest

from copygec.errors import InputError
from copygec.research.lm.arpa_reader import parse_arpa
from copygec.research.lm.model import train
from copygec.research.lm.storage import load, save

FOREIGN = """\
Made by another tool.
\\data\\
ngram 1=4
ngram  2 = 3

\\1-grams:
-1\t</s>
-99\t<s>\t-0.5
-0.25 好\u3000的 -2
-2\t10

\\2-grams:
-0.125\t好\u3000的 10
-0.5\t<s> 好\u3000的
-3\t10 </s>

\\end\\
"""


def parse(text):
    return parse_arpa(text.split("\n"), "m.arpa")


def logs(model, *sentences):
    with np.errstate(divide="ignore"):
        return np.log10(model.probabilities(model.encode(sentences))).tolist()


def test_another_tools_file():
    model = parse(FOREIGN)
    assert model.unit == "word"
    assert logs(model, ["好\u3000的", "10"]) == pytest.approx([-0.5, -0.125, -3])
    assert logs(model, ["10", "好\u3000的"]) == pytest.approx([-0.5 - 2, -0.25, -2 - 1])
    assert logs(model, ["飞机"]) == pytest.approx([-np.inf, -1])


def test_a_file_of_single_characters_is_a_character_model():
    assert parse(FOREIGN.replace("好\u3000的", "好").replace("10", "十")).unit == "char"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "data", "m.arpa: is neither"),
        ("ngram 1=4", "ngram 1=four", ":3: expected ngram 1="),
        ("ngram  2", "ngram 3", ":4: expected ngram 2="),
        ("1=4", "1=5", ":12: the header promises 5 1-grams, but the section has 4"),
        ("-1\t</s>", "-1\t完", "lack </s>"),
        ("-2\t10", "-2,5\t10", ":10: expected a number"),
        ("-2\t10", "0.1\t10", ":10: the log probability must"),
        ("-2\t10", "nan\t10", ":10: the log probability must"),
        ("-2\t10", "-2\t10\t1e999", ":10: the log probability must"),
        ("-3\t10 </s>", "-3\t10", ":15: expected a log probability, a 2-gram"),
        ("-3\t10 </s>", "-3\t11 </s>", ":15: '11' is not among the 1-grams"),
        ("-3\t10 </s>", "-3\t好\u3000的 10", ":15: this 2-gram is listed twice"),
        ("\\end\\", "", "but the file ends"),
        ("\\end\\", "\\end\\\n\\data\\", ":18: there is text after"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        parse(FOREIGN.replace(old, new))


def test_a_missing_history_is_named():
    text = FOREIGN.replace("= 3\n", "= 3\nngram 3=1").replace("\\end", "\\3-grams:\n-1 10 10 </s>\n\\end")
    with pytest.raises(InputError, match=":18: this 3-gram's history"):
        parse(text)


@pytest.mark.parametrize("seed", range(36))
def test_a_written_file_scores_as_its_model_in_any_order_of_lines(sentences, tmp_path, seed):
    rng = random.Random(seed)
    corpus = sentences(seed, rng.choice([1, 5, 80]))
    model = train(corpus, rng.choice([1, 2, 3, 5, 11]), "word", ["none", "add-one", "kneser-ney"][seed % 3])
    save(model, tmp_path / "m.arpa")
    header, *sections = (
        block.splitlines() for block in (tmp_path / "m.arpa").read_text("utf-8").split("\n\n")
    )
    shuffled = [line for title, *rows in sections for line in [title, *rng.sample(rows, len(rows))]]
    (tmp_path / "m.arpa").write_text("\r\n".join(header + shuffled), rng.choice(["utf-8-sig", "utf-16"]))
    read = load(tmp_path / "m.arpa")
    text = corpus[:10] + sentences(seed + 1, 20, characters=15)
    assert read.unit == "word"
    assert logs(read, *text) == pytest.approx(logs(model, *text), abs=1e-6)


def test_a_mangled_file_is_read_or_refused_in_one_line():
    rng = random.Random(0)
    pieces = ["", " ", "\t", "\n", "\\", "-", "0", "9" * 30, "e", "inf", "<s>", "<unk>", "=", "²", "\\end\\"]
    refused = 0
    for _ in range(1500):
        text = FOREIGN
        for _ in range(rng.randint(1, 2)):
            start = rng.randrange(len(text))
            text = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 1, 1, 12]) :]
        try:
            assert not np.isnan(logs(parse(text), ["10", "好\u3000的", "飞机"])).any()
        except InputError as error:
            assert str(error).startswith("m.arpa:") and "\n" not in str(error)
            refused += 1
    assert 0 < refused < 1500


@pytest.mark.parametrize("smoothing", ["add-one", "kneser-ney"])
@pytest.mark.parametrize("order", [2, 3, 5])
@pytest.mark.parametrize("size", [1, 400])
def test_kenlm_gives_the_same_scores(sentences, tmp_path, smoothing, order, size):
    kenlm = pytest.importorskip("kenlm", reason="needs the kenlm extra, which compiles with CMake")
    corpus = sentences(0, size, characters=500)
    model = train(corpus, order, "char", smoothing)
    save(model, tmp_path / "m.arpa")
    theirs = kenlm.Model(str(tmp_path / "m.arpa"))
    text = corpus[:50] + sentences(1, 100, characters=600)
    expected = [score for sentence in text for score, _, _ in theirs.full_scores(" ".join(sentence))]
    assert logs(model, *text) == pytest.approx(expected, abs=1e-5)
