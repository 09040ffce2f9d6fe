"""`--fetch`, from local repositories that git's own settings put in GitHub's place."""

import subprocess

import pytest
from click.testing import CliRunner

from data_prep import __main__, repositories
from data_prep.corpora import CORPORA

SPLIT = "exam/seq2seq-based-CGEC/dataset-qs"
FILES = {
    "THUKElab/LLM4CGEC": {
        f"{SPLIT}/src.txt": "猫胖。\n狗瘦。\n",
        f"{SPLIT}/target-gold.txt": "猫很胖。\n狗很瘦。\n",
        "weights.bin": "unwanted",
    },
    "blcuicall/cged_datasets": {
        "cged2021/test_2021.xml": '<TEXT id="1">马快。</TEXT><CORRECTION>马很快。</CORRECTION>\n'
    },
}


def commit(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    git = ["git", "-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.invalid"]
    for arguments in ["init"], ["add", "."], ["commit", "-m", "Change"], ["rev-parse", "HEAD"]:
        done = subprocess.run([*git, *arguments], check=True, capture_output=True, text=True)
    return done.stdout.strip()


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    """Each repository has moved on since its pinned commit."""
    settings = tmp_path / "gitconfig"
    settings.write_text(
        f'[url "{(tmp_path / "hub").as_uri()}/"]\ninsteadOf = https://github.com/\n'
        "[uploadpack]\nallowFilter = true\nallowAnySHA1InWant = true\n[core]\nautocrlf = true\n"
    )
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    for repository, files in FILES.items():
        monkeypatch.setitem(repositories.COMMITS, repository, commit(tmp_path / "hub" / repository, files))
        commit(tmp_path / "hub" / repository, dict.fromkeys(files, "改了。\n"))
    monkeypatch.setattr(__main__, "CORPORA", [each for each in CORPORA if each.name in ("HSK", "CGED 2021")])
    arguments = [str(tmp_path / "out"), "--corpora", str(tmp_path / "clones"), "--fetch"]
    return lambda: CliRunner().invoke(__main__.main, arguments, catch_exceptions=False)


def test_the_pinned_commit_is_fetched_once_with_only_the_files_wanted(fetch, tmp_path):
    assert fetch().output.count("fetched ") == 2
    assert (tmp_path / "out/train.tsv").read_text("utf-8") == "猫胖。\t猫很胖。\n狗瘦。\t狗很瘦。\n"
    assert (tmp_path / "clones/LLM4CGEC" / SPLIT / "src.txt").read_bytes() == "猫胖。\n狗瘦。\n".encode()
    assert not (tmp_path / "clones/LLM4CGEC/weights.bin").exists()
    again = fetch()
    assert again.exit_code == 0 and "fetched " not in again.output and "isn't at" not in again.output


def test_a_failure_is_named_leaves_nothing_and_is_retried(fetch, tmp_path):
    away = (tmp_path / "hub/THUKElab").rename(tmp_path / "away")
    done = fetch()
    assert done.exit_code == 1 and "failed  THUKElab/LLM4CGEC: fatal:" in done.output
    assert [path.name for path in (tmp_path / "clones").iterdir()] == ["cged_datasets"]
    away.rename(tmp_path / "hub/THUKElab")
    assert fetch().exit_code == 0


def test_a_users_own_clone_is_left_as_it_is(fetch, tmp_path):
    commit(
        tmp_path / "clones/LLM4CGEC", {f"{SPLIT}/src.txt": "牛慢。", f"{SPLIT}/target-gold.txt": "牛很慢。"}
    )
    assert "LLM4CGEC, which isn't at" in fetch().output
    assert (tmp_path / "out/train.tsv").read_text("utf-8") == "牛慢。\t牛很慢。\n"


def test_every_corpus_has_a_pinned_repository_and_every_repository_a_corpus():
    assert all(corpus.cloned_place for corpus in CORPORA if not corpus.is_extra)
    needed = {file.partition("/")[0] for corpus in CORPORA for file in corpus.files_to_fetch()}
    assert needed == repositories.CLONES.keys()
