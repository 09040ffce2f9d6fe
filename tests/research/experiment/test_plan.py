import pytest

from copygec.errors import InputError
from copygec.research.experiment.measures import UNKNOWN, HeldOutSet, without_unknown
from copygec.research.experiment.plan import Variant, read_plan
from copygec.research.experiment.results import Result
from copygec.research.experiment.tables import as_csv, as_markdown

BASE = '[base]\ndata = "d"\ntest = "t"\nmetric = "chars"\n'


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_variants_add_to_the_base_and_sizes_fill_in_values(write, encoding):
    text = f"""[values]\nrate = 1\n[sizes.small]\nn = 2\n[sizes.large]\nn = 9
    {BASE}train = "--lr $rate --betas '(1, 2)'"\ngenerate = "--beam 5"
    [variants.a]\ntrain = "--layers $n"\nseeds = [4, 5]\npublished = 3
    [variants.b]\nmodel_of = "a"\ngenerate = "--beam 1"
    """
    path = write(text.replace("\n", "\r\n"), encoding)
    assert read_plan(path, None, {})["a"].train == ("--lr", "1", "--betas", "(1, 2)", "--layers", "2")
    b = read_plan(path, "large", {"rate": "7"})["b"]
    assert (b.train[1], b.train[-1], b.seeds, b.published) == ("7", "9", (4, 5), 0)
    assert b.generate == ("--beam", "5", "--beam", "1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[base]\ndata = d", "line 2"),
        ("format = 2", "format 2 is unknown"),
        ("seeds = [1]", "seeds belongs under"),
        (BASE, "has no .variants.NAME"),
        (BASE + "[variants]\na = 1", "a must be a table"),
        (BASE + "[variants.a]\nseed = 1", "seed: unknown"),
        (BASE + "[variants.a]\nseeds = 1", "seeds: expected a list"),
        (BASE + "[variants.a]\ntrain = ['--x']", "train: expected text"),
        (BASE + "[variants.a]\ntrain = '$absent'", "absent has no value"),
        (BASE + "[variants.a]\nmetric = 'rouge'", "metric: expected one of"),
        (BASE + "[variants.'../a']", "needs a name"),
        (BASE + "[variants.a]\nstart_from = 'a'", "must be a variant above it"),
        (BASE + "[variants.a]\n[variants.b]\nmodel_of = 'a'\ntrain = '-x'", "can't set train"),
        ("[variants.a]", "needs data"),
        (BASE + "[variants.a]\nagainst = 'b'", "against names b"),
        (
            BASE + "[variants.a]\n[variants.b]\nagainst = 'a'\ntest = 'u'",
            "needs the test and the metric of a",
        ),
        (BASE + "[variants.a]\ndev = 'v'\nunits = 'bpe'", "needs one of our character tasks"),
        (BASE + "[variants.a]\ndev = 'v'\ngenerate = '--beam 2'", "takes no generate"),
    ],
)
def test_a_bad_file_is_named(write, text, cause):
    with pytest.raises(InputError, match=f"file: .*{cause}"):
        read_plan(write(text), None, {})


@pytest.mark.parametrize("name", ["paper", "sweep"])
def test_shipped_files_have_both_sizes(root, name):
    small, large = (
        read_plan(root / f"scripts/experiments/{name}.toml", s, {}) for s in ("two-core", "paper")
    )
    assert small.keys() == large.keys() and small != large


def test_a_no_break_space_parts_flags(write):
    plan = read_plan(write(f'{BASE}[variants.a]\ntrain = "--lr\xa01"'), None, {})
    assert plan["a"].train == ("--lr", "1")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ablations", "paper", "sweep", "parsing", "translation"])
def test_fairseq_takes_the_flags_of_every_shipped_variant(root, name):
    from fairseq import options

    import copygec.models  # noqa: F401

    path = root / f"scripts/experiments/{name}.toml"
    for variant in read_plan(path, None, {}).values():
        task = ["data", "--task", variant.task]
        training = options.parse_args_and_arch(options.get_training_parser(), [*task, *variant.train])
        assert training.max_update or training.max_epoch or training.stop_time_hours
        options.parse_args_and_arch(options.get_interactive_generation_parser(), [*task, *variant.generate])


def test_the_tables_summarise_the_runs_that_finished():
    runs = [Result(n, "", score, 4.0 + n, 1000, 90.0) for n, score in enumerate([10.0, 20.0, 30.0])]
    results = {Variant("a", metric="bleu", published=9.5): [*runs, Result(7, "out of memory")]}
    assert as_csv(results).splitlines()[1] == "a,bleu,3,1,20.00,10.00,30.00,9.50,5.00,1000,1.5"
    assert as_markdown(results).endswith("    a, seed 7: out of memory\n")


@pytest.mark.parametrize(
    ("metric", "text", "outputs", "score"),
    [
        ("exact", "q\t( and a b )\nr\tc\n", ["( and b a )", "d"], 50),
        ("bleu", "甲\tno\tone two three four\n乙\tfive six\n", ["one two three four", "five six"], 100),
        ("chars", "我很高心\t我很高兴\n他不知到\t他不知道\n", ["我很高兴", "他不知到"], 100 * 1.25 / 1.5),
        ("maxmatch", "S 我 高心\nA 1 2|||S|||高兴|||REQUIRED|||-NONE-|||0\n", ["我高兴"], 100),
    ],
)
def test_metrics(write, metric, text, outputs, score):
    assert HeldOutSet(write(text), metric).score(outputs) == pytest.approx(score)


def test_a_lexicon_masks_the_test_set(write, tmp_path):
    (tmp_path / "lexicon").write_text("ohio\ts\n", "utf-8")
    test = HeldOutSet(write("In Ohio?\t( in ohio )"), "exact", str(tmp_path / "lexicon"))
    assert (test.sources, test.score(["( in s0 )"])) == (["in s0"], 100)


def test_ignoring_unknown_keeps_the_other_edits():
    assert without_unknown("犇鱻店让我很高心", f"{UNKNOWN}店让我很高兴") == "犇鱻店让我很高兴"


def test_a_size_that_has_moved_is_pointed_to(root):
    with pytest.raises(InputError, match=r"has no size paper.*paper\.toml has one"):
        read_plan(root / "scripts/experiments/ablations.toml", "paper", {})
