from random import Random

import pytest

from copygec.errors import InputError
from copygec.research.recurrent.parsing.arguments import Lexicon
from copygec.research.recurrent.parsing.corpus import read_examples
from copygec.research.recurrent.parsing.forms import same_form
from copygec.research.recurrent.parsing.questions import read_misspellings, respell, stem, words

LEXICON = (
    "New York\ts\tnew_york:s\nNew York City\tc\nTexas\ts\n\nC++\tlanguageid\n# years\tyear\n#\tnum_salary\n"
)


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "file.txt").write_bytes(text.encode(encoding))
        return tmp_path / "file.txt"

    return write


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("( and ( a $0 ) ( b $0 ) )", "( and ( b $0 ) ( a $0 ) )", True),
        ("count $0 ( and x ( not ( and p q ) ) )", "count $0 (and (not (and q p)) x)", True),
        ("( loc $0 s0 )", "( loc s0 $0 )", False),
        ("( and a a b )", "( and a b b )", False),
        ("job ( A ) , \\+ loc ( A , x )", "\\+ loc ( A , x ) , job ( A )", True),
        ("\\+ ( a ( A ) , b ( A ) )", "\\+ ( b ( A ) , a ( A ) )", True),
        ("job ( A ) , \\+ loc ( A , x )", "\\+ job ( A ) , loc ( A , x )", False),
        ("loc ( A , x )", "loc ( x , A )", False),
        ("a , b ; c", "a , c ; b", False),
        ("( a", "( a", False),
    ],
)
def test_only_the_order_of_conjuncts_is_ignored(first, second, same):
    assert same_form(first, second) == same


def test_shuffled_conjuncts_match_at_any_depth():
    def form(shape, order, depth):
        if not depth or shape.random() < 0.3:
            return f"( p{shape.randrange(99)} $0 c0 )"
        children = [form(shape, order, depth - 1) for _ in range(shape.randint(2, 3))]
        order.shuffle(children)
        return f"( and {' '.join(children)} )"

    for seed in range(200):
        first, second = (form(Random(seed), Random(order), 3) for order in (1, 2))
        assert same_form(first, second)
        assert not same_form(first, second.replace("$0 c0", "c0 $0", 1))


def test_a_typed_question_is_brought_to_the_corpus_form(write):
    typed = respell(
        words("Doesn't EVERYTHING reqire  cities, for $40,000？"), read_misspellings(write("reqire\trequire"))
    )
    assert stem(typed, {"cities"}) == ["doesnt", "everyth", "requir", "cities", "for", "40000"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_arguments_become_numbered_markers(write, encoding):
    lexicon = Lexicon.read(write(LEXICON.replace("\n", "\r\n"), encoding))
    question = words("Texas, New York City or New York? Texas! C++ for 3 years at 1.5")
    masked, constants = lexicon.identify(question, known={"num_salary", "s0", "c0", "languageid0", "year0"})
    assert " ".join(masked) == "s0 c0 or s1 s0 languageid0 for year0 years at num_salary"
    assert constants == {
        "s0": "texas",
        "c0": "new_york_city",
        "s1": "new_york:s",
        "languageid0": "c++",
        "year0": "3",
        "num_salary": "1.5",
    }


def test_signs_possessives_and_types_that_the_model_never_saw(write):
    lexicon, question = Lexicon.read(write("Texas\ts\n#\tn\t#:i")), words("Texas's 50 lows of -5 in 1-2")
    masked, constants = lexicon.identify(question)
    assert " ".join(masked) == "s0 n0 lows of n1 in n2 n3" and (constants["n1"], constants["n3"]) == (
        "-5:i",
        "2:i",
    )
    assert " ".join(lexicon.identify(question, known={"s0"})[0]) == "s0 50 lows of -5 in 1 2"


def test_a_constant_that_the_form_lacks_is_reported(write, caplog):
    read_examples(write("over 40,000\t( > $0 40000:i )"), 5, 20, Lexicon({}))
    assert "file.txt:1: the lexicon gives 40000, which the form lacks" in caplog.text


def test_a_lexicon_masks_both_sides_of_a_corpus(write):
    lexicon = Lexicon.read(write(LEXICON))
    (example,) = read_examples(write("\nRivers in New York?\t(loc river new_york:s)\n"), 5, 20, lexicon)
    assert example == (["rivers", "in", "s0"], ["(", "loc", "river", "s0", ")"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("q\t( a ( b )", "unbalanced brackets: the form ends with 1 open"),
        ("q\ta ) ( b", "unbalanced brackets: token 2 of the form closes nothing"),
        ("q ( a )", "expected a question, a tab"),
        ("q\ta\tb", "expected a question, a tab"),
        ("q\t((( a )))", "the form is 3 brackets deep"),
        ("q\t" + "a " * 9, "the form has 9 tokens"),
    ],
)
def test_a_bad_corpus_line_is_named(write, line, cause):
    with pytest.raises(InputError, match=f"file.txt:3: {cause}"):
        read_examples(write(f"q\ta\n\n{line}\n"), 2, 8)


@pytest.mark.parametrize("line", ["texas", "texas\ttwo words", "over #\tn", "Ohio\tc"])
def test_a_bad_lexicon_line_is_named(write, line):
    with pytest.raises(InputError, match=r"file\.txt:2: "):
        Lexicon.read(write(f"ohio\ts\n{line}\n"))


def test_lists_are_read_as_spreadsheets_save_them(write):
    assert read_examples(write('"Any job"\t"job ( ""a"" )"'), 9, 9) == [
        (["any", "job"], ["job", "(", '"a"', ")"])
    ]
    assert Lexicon.read(write('"Texas"\t"s"')).identify(["texas"]) == (["s0"], {"s0": "texas"})
    assert read_misspellings(write('"teh"\t"the"\t')) == {"teh": ["the"]}
    with pytest.raises(InputError, match=":1: expected one misspelt word"):
        read_misspellings(write("teh\tthe\ta remark"))
