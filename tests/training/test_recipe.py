import pytest
from click.testing import CliRunner

from copygec.cli.main import main
from copygec.errors import InputError
from copygec.training.flags import deciding, settings
from copygec.training.recipe import read_recipe

HEAD = 'format = 1\ntrain = "--arch copy_transformer_tiny --optimizer adam --max-tokens 99 --max-update 1"\n'


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return tmp_path / "mine.toml"

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_stage_adds_to_its_task_and_follows_the_one_above(write, encoding):
    text = """format = 1  # 我的配方
    train = "--lr 1 --betas '(1, 2)'"
    [values]\nrate = 0.5
    [tasks]\ncopygec_denoising = "--lr 2"
    [stages.a]\ntask = "copygec_denoising"\ntrain = "--lr $rate"
    [stages.b]
    [stages.c]\nstart_from = ""
    [stages.d]\naverage = ["c", "a"]
    [stages.e]\nstart_from = "b"
    """
    a, b, c, d, e = read_recipe(write(text.replace("\n", "\r\n"), encoding)).stages
    assert settings(a.flags) == {"task": "copygec_denoising", "lr": "0.5", "betas": "(1, 2)"}
    assert settings(b.flags) == {"task": "copygec_correction", "lr": "1", "betas": "(1, 2)"}
    assert [stage.after for stage in (a, b, c, d, e)] == [(), ("a",), (), ("c", "a"), ("b",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = one", "line 1"),
        ("format = 2\nanything = 1", "format 2 is unknown"),
        ("[stages.a]", "format: missing"),
        (HEAD, "stages: missing"),
        (HEAD + "[stages.a]\nflags = ''", "stages.a.flags: no such key"),
        (HEAD + "[stages.a]\ntrain = ['--lr']", "stages.a.train: .*string"),
        (HEAD + "[stages.a]\ntask = 'translation'", "stages.a.task: .*copygec_lm"),
        (HEAD + "[tasks]\nlm = ''\n[stages.a]", "tasks.lm: .*copygec_lm"),
        (HEAD + "[stages.a]\ntrain = '$absent'", r"stages.a.train: \$absent has no value"),
        (HEAD + '[stages.a]\ntrain = "--x \'y"', "stages.a.train: No closing quotation"),
        (HEAD + "[stages.'../a']", "names a folder"),
        (HEAD + "[stages.model]", "stages.model: it names a folder"),
        (HEAD + "[stages.a]\nstart_from = 'a'", "stages.a.start_from: a must be a stage above it"),
        (HEAD + "[stages.a]\n[stages.b]\naverage = ['a']", "stages.b.average: .*at least 2"),
        (HEAD + "[stages.a]\n[stages.b]\naverage = ['a', '']", "stages.b.average: .* must be a stage above"),
        (HEAD + "[stages.a]\n[stages.b]\naverage = ['a', 'a']\ntrain = ''", "stages.b.train: .*no other key"),
        (HEAD + "[stages.a]\n[export]\nmost_changed = 5", "export.most_changed: .*1"),
    ],
)
def test_a_bad_file_gets_its_key_and_cause(write, text, cause):
    with pytest.raises(InputError, match=f"mine.toml: .*{cause}"):
        read_recipe(write(text))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--no-such-flag 1", "unrecognized arguments: --no-such-flag 1"),
        ("--max-update many", "--max-update: invalid int value"),
        ("--optimizer muon", "--optimizer: invalid choice: 'muon'"),
        ("--noise-typos 2", "--noise-typos must be from 0 to 1"),
        ("--corpus-shares sighan", "--corpus-shares takes names and shares"),
        ("--max-update 0", "it would never end"),
    ],
)
def test_bad_flags_in_the_last_stage_stop_the_first(write, sample_data, tmp_path, flags, cause):
    recipe = write(f"{HEAD}[stages.a]\n[stages.z]\ntrain = '{flags}'")
    done = CliRunner().invoke(main, ["train", str(recipe), str(sample_data), "-o", str(tmp_path / "out")])
    (line,) = done.stderr.splitlines()
    assert done.exit_code == 2 and "mine.toml: stages.z: " in line and cause in line
    assert not (tmp_path / "out").exists()


def test_an_unknown_name_gets_the_shipped_ones():
    with pytest.raises(InputError, match=r"small-adam: no such recipe.*base, paper, small, tiny"):
        read_recipe("small-adam")


def test_only_the_last_value_of_what_decides_the_weights_counts():
    assert deciding(["--lr", "1", "--cpu", "--lr=-2", "--copy-kept", "--num-workers", "3"]) == {
        "copy_kept": "",
        "lr": "-2",
    }
