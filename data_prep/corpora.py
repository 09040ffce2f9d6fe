"""Where each public corpus lies in a `--corpora` folder, and the role it has."""

from typing import Literal, NamedTuple


class Corpus(NamedTuple):
    name: str
    role: Literal["train", "clean", "dev", "test"]
    format: str
    places: tuple[str, ...]
    """The first that has a file is read. `a|b` means both, and `a.zip:b` is `b` inside `a.zip`."""
    repository: str = ""
    """The GitHub repository whose clone holds it."""
    leave: tuple[str, ...] = ()
    """The names of files that match, but are of no use."""
    renamed: str = ""
    """Its name in train.corpus, where its files have other names."""
    is_extra: bool = False
    """Whether it only takes the files that no other corpus claims, and so is never missed."""


def _cged(name: str, role: Literal["train", "dev", "test"], format: str, *places: str) -> Corpus:
    return Corpus(f"CGED {name}", role, format, places, "blcuicall/cged_datasets")


def _sighan(year: int, part: str, role: Literal["train", "test"]) -> Corpus:
    spaced = f"Gector_chinese/**/data/sighan{year}/{part}.txt"
    as_json = f"CTCDataset/sighan/sighan{year}_{part}.jsonl"
    # A revision of Gector_chinese has only the first half of the 2015 test set.
    clones = (as_json, spaced) if role == "test" else (spaced, as_json)
    places = f"sighan/sighan{year}_{part}.tsv", *clones
    return Corpus(f"SIGHAN 20{year} {part}", role, "sighan", places, "zejunwang1/CTCDataset")


def _native(name: str, role: Literal["train", "test"], stem: str, *files: str) -> Corpus:
    places = f"native/{stem}.tsv", "|".join(f"CTCDataset/{file}.jsonl" for file in files)
    return Corpus(name, role, "converted", places, "zejunwang1/CTCDataset", renamed=stem)


# The order is that of train.tsv.
CORPORA = (
    Corpus(
        "Lang-8, from NLPCC2018",
        "train",
        "nlpcc",
        (
            "nlpcc2018/data.train",
            "NLPCC2018_GEC/**/data.train",
            "NLPCC2018_GEC/Data.zip:data.train",
            "nlpcc2018/data.train.sample",
        ),
        "zhaoyyoo/NLPCC2018_GEC",
    ),
    _cged("2014", "train", "cged-sgml", "cged/2014/*.sgml", "cged_datasets/cged2014/**/*.sgml"),
    _cged("2015", "train", "cged-sgml", "cged/2015/*.sgml", "cged_datasets/cged2015/**/*.sgml"),
    Corpus(
        "CGED 2016 training",
        "train",
        "cged-xml",
        (
            "cged/2016/*Train*",
            "CGED_2016/data/*_Train_All.txt",
            "CGED_2016/data/CGED16_TrainingData.zip:*Train*.txt",
            "cged_datasets/cged2016/*/Training/*.txt",
        ),
        "wangjin0818/CGED_2016",
    ),
    _cged("2018 training", "train", "cged-xml", "cged/2018/train*", "cged_datasets/cged2018/train*"),
    Corpus(
        "TOCFL", "train", "tocfl", ("tocfl/*.sgml", "TOCFL/**/*.sgml", "TOCFL/*.zip:*.sgml"), "NYCU-NLP/TOCFL"
    ),
    Corpus(
        "YACLC",
        "train",
        "yaclc",
        ("yaclc/*.jsonl", "YACLC/valid.jsonl"),
        "blcuicall/YACLC",
        leave=("test_public.jsonl",),  # It has no corrections.
    ),
    Corpus(
        "YACLC, from CCL2022",
        "train",
        "yaclc",
        ("yaclc/*.para", "CCL2022-CLTC/datasets/track3/dev/*.para"),
        "blcuicall/CCL2022-CLTC",
    ),
    _sighan(13, "test", "train"),
    _sighan(14, "test", "train"),
    _sighan(14, "train", "train"),
    _sighan(15, "train", "train"),
    Corpus("More SIGHAN files", "train", "sighan", ("sighan/*.tsv",), is_extra=True),
    Corpus("Learners' corpora, converted", "train", "converted", ("learner/*.tsv",)),
    _native("CCTC", "train", "cctc", "CCTC/cctc_*"),
    _native("LEMON", "train", "lemon", *(f"lemon/{x}" for x in ("car", "cot", "enc", "gam", "mec", "nov"))),
    _native("Midu 2022", "train", "midu2022", "midu2022/*"),
    _native("NLPCC2023 spelling", "train", "nlpcc2023", "NLPCC2023/spell/data"),
    Corpus("More native corpora", "train", "converted", ("native/*.tsv",), is_extra=True),
    Corpus("Clean text", "clean", "text", ("clean/*.txt",)),
    Corpus("Wikipedia extracts", "clean", "wiki", ("clean/*.jsonl",), is_extra=True),
    _cged("2021", "dev", "cged-xml", "cged/2021/test_2021.xml", "cged_datasets/cged2021/test_2021.xml"),
    Corpus(
        "NLPCC2018 test",
        "test",
        "m2",
        ("nlpcc2018/gold.01", "NLPCC_2018_TASK2_GEC/CS2S+BPE+Emb/data/gold.01", "NLPCC2018_GEC/**/gold.01"),
        "YingyWang/NLPCC_2018_TASK2_GEC",
    ),
    _cged(
        "2016 test",
        "test",
        "cged-input",
        "cged/2016/*Test_Input*",
        "cged_datasets/cged2016/*/Test/*HSK_Test_Input*",
        "CGED_2016/data/*HSK_Test_Input*",
    ),
    _cged("2017 test", "test", "cged-input", "cged/2017/*Input*", "cged_datasets/cged2017/*Input*"),
    _cged(
        "2018 test", "test", "cged-input", "cged/2018/test_CGED2018.xml", "cged_datasets/cged2018/test_C*.xml"
    ),
    _sighan(15, "test", "test"),
    # Its dev set is scored apart from the learners', so it is only kept out here.
    _native("CSCD-NS dev", "test", "cscd-ns-dev", "cscd-ns/dev"),
    Corpus("NaCGEC dev", "test", "converted", ("native/nacgec-dev.tsv",)),
    Corpus("NTREX", "test", "text", ("native/ntrex-dev.txt",)),
    _native("CSCD-NS test", "test", "cscd-ns-test", "cscd-ns/test"),
)
