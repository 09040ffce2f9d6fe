"""Where each public corpus lies in a `--corpora` folder, and the role it has."""

from collections.abc import Iterator
from posixpath import dirname
from typing import Literal, NamedTuple

from data_prep.repositories import CLONES

Role = Literal["train", "clean", "dev", "native_dev", "test"]


class Corpus(NamedTuple):
    name: str
    role: Role
    format: str
    places: tuple[str, ...]
    """The first that has a file is read. `a|b` means both, and `a.zip:b` is `b` inside `a.zip`."""
    leave: tuple[str, ...] = ()
    """The names of files that match, but are of no use."""
    renamed: str = ""
    """Its name in train.corpus and the manifest, where its files have other names."""
    is_extra: bool = False
    """Whether it only takes the files that no other corpus claims, and so is never missed."""
    cloned_format: str = ""
    """The format in its clone, if that is another."""
    beside: tuple[str, ...] = ()
    """In its clone, the files of the same folder that the reader needs too."""

    @property
    def cloned_place(self) -> str | None:
        """The place that `--fetch` fills."""
        return next(filter(repository_of, self.places), None)

    def files_to_fetch(self) -> Iterator[str]:
        for pattern in self.cloned_place.split("|") if self.cloned_place else ():
            yield pattern.partition(":")[0]
            yield from (f"{dirname(pattern)}/{name}" for name in self.beside)


def repository_of(place: str) -> str | None:
    return CLONES.get(place.partition("/")[0])


def _each(pattern: str, *names: str) -> str:
    return "|".join(map(pattern.format, names))


def _cged(name: str, role: Role, format: str, *places: str) -> Corpus:
    return Corpus(f"CGED {name}", role, format, places)


def _sighan(year: int, part: str, role: Role) -> Corpus:
    spaced = f"Gector_chinese/**/data/sighan{year}/{part}.txt"
    as_json = f"CTCDataset/sighan/sighan{year}_{part}.jsonl"
    # A revision of Gector_chinese has only the first half of the 2015 test set.
    clones = (as_json, spaced) if role == "test" else (spaced, as_json)
    return Corpus(f"SIGHAN 20{year} {part}", role, "sighan", (f"sighan/sighan{year}_{part}.tsv", *clones))


def _learner(name: str, stem: str, format: str, place: str, *beside: str) -> Corpus:
    places = f"learner/{stem}.tsv", place
    return Corpus(name, "train", "converted", places, renamed=stem, cloned_format=format, beside=beside)


def _native(name: str, role: Role, stem: str, *files: str) -> Corpus:
    places = f"native/{stem}.tsv", _each("CTCDataset/{}.jsonl", *files)
    return Corpus(name, role, "converted", places, renamed=stem)


def _clean(name: str, stem: str, format: str, place: str) -> Corpus:
    return Corpus(name, "clean", "text", (f"clean/{stem}.txt", place), renamed=stem, cloned_format=format)


# The order is that of train.tsv and clean.txt.
CORPORA = (
    Corpus(
        "Lang-8, from NLPCC2018",
        "train",
        "nlpcc",
        (
            "nlpcc2018/data.train",
            # The task's site names the file data.train. Scripts that read this repository name it train.txt.
            "NLPCC2018_GEC/Data.zip:train.txt",
            "NLPCC2018_GEC/Data.zip:data.train",
            "NLPCC2018_GEC/**/train.txt",
            "NLPCC2018_GEC/**/data.train",
            "nlpcc2018/data.train.sample",
        ),
    ),
    _cged("2014", "train", "cged-sgml", "cged/2014/*.sgml", "cged_datasets/cged2014/**/*.sgml"),
    _cged("2015", "train", "cged-sgml", "cged/2015/*.sgml", "cged_datasets/cged2015/**/*.sgml"),
    _cged(
        "2016 training",
        "train",
        "cged-xml",
        "cged/2016/*Train*",
        "CGED_2016/data/CGED16_TrainingData.zip:*Train*.txt",
        "CGED_2016/data/*_Train_All.txt",
        "cged_datasets/cged2016/*/Training/*.txt",
    ),
    _cged("2018 training", "train", "cged-xml", "cged/2018/train*", "cged_datasets/cged2018/train*"),
    Corpus(
        "TOCFL",
        "train",
        "tocfl",
        ("tocfl/*.sgml", "TOCFL/**/*.sgml", "TOCFL/*.zip:*.sgml"),
        leave=("TOCFL-Sample.sgml",),
    ),
    Corpus(
        "YACLC",
        "train",
        "yaclc",
        ("yaclc/*.jsonl", "YACLC/valid.jsonl"),
        leave=("test_public.jsonl",),  # It has no corrections.
    ),
    Corpus(
        "YACLC, from CCL2022", "train", "yaclc", ("yaclc/*.para", "CCL2022-CLTC/datasets/track3/dev/*.para")
    ),
    _sighan(13, "test", "train"),
    _sighan(14, "test", "train"),
    _sighan(14, "train", "train"),
    _sighan(15, "train", "train"),
    Corpus("More SIGHAN files", "train", "sighan", ("sighan/*.tsv",), is_extra=True),
    _learner(
        "CGED, from tags",
        "cged-tagged",
        "tagged",
        _each("TECF_CGED/data/experiments/CGEDToR/limit1010-{}.txt", "test", "dev"),
        "类型统计.txt",
    ),
    _learner("EXCGEC", "excgec", "json", "EXCGEC/exp-cgec/data/splits/*_only_gec.json"),
    _learner("FlaCGEC", "flacgec", "json", _each("FlaCGEC/data/{}.json", "dev", "test")),
    _learner("GEE", "gee", "gee", "GEE-with-LLMs/data/fine-tune_data/Chinese_*/*_train_*.jsonl"),
    _learner(
        "HSK word order",
        "hsk-word-order",
        "parallel",
        "Chinese-Word-Ordering-Errors-Detection-and-Correction-Corpus/sent-original.txt",
        "sent-annotator1.txt",
        "sent-annotator2.txt",
    ),
    _learner(
        "HSK", "hsk", "parallel", "LLM4CGEC/exam/seq2seq-based-CGEC/dataset-qs/src.txt", "target-gold.txt"
    ),
    _learner("VisCGEC", "viscgec", "json", "VisCGEC/data/backup/train_data.json"),
    _learner("YACSC", "yacsc", "converted", "CTCDataset/yacsc/YACSC/YACSC-with_GE.jsonl"),
    Corpus("More learners' corpora", "train", "converted", ("learner/*.tsv",), is_extra=True),
    _native("CCTC", "train", "cctc", "CCTC/cctc_*"),
    _native("LEMON", "train", "lemon", *(f"lemon/{x}" for x in ("car", "cot", "enc", "gam", "mec", "nov"))),
    _native("Midu 2022", "train", "midu2022", "midu2022/*"),
    _native("NLPCC2023 spelling", "train", "nlpcc2023", "NLPCC2023/spell/data"),
    _native("ECSpell", "train", "ecspell", "ECSpell/ec_*"),
    Corpus(
        "GrammarGPT",
        "train",
        "converted",
        ("native/grammargpt.tsv", "GrammarGPT/pseudo_data/instruction.json"),
        renamed="grammargpt",
        cloned_format="json",
    ),
    Corpus("More native corpora", "train", "converted", ("native/*.tsv",), is_extra=True),
    _clean("C3", "c3", "c3", "c3/data/c3-*.json"),
    _clean("KdConv", "dialog_kdconv", "kdconv", _each("KdConv/data/*/{}.json", "dev", "test")),
    _clean("Grammar Wiki", "grammar_wiki", "last-column", "Chinese-Grammar/HSK*/hsk*_only_sentences.txt"),
    _clean(
        "SIGHAN 2005 news",
        "news_sighan2005_test",
        "last-column",
        _each("icwb2-data/testing/{}_test.utf8", "pku", "msr"),
    ),
    _clean("OCNLI", "ocnli", "ocnli", _each("OCNLI/data/ocnli/{}.json", "dev", "test", "train.10k")),
    _clean(
        "CMRC2019",
        "stories_cmrc2019",
        "cloze",
        _each("cmrc2019/data/cmrc2019_{}.json", "dev", "qualify", "trial"),
    ),
    _clean(
        "Tatoeba",
        "tatoeba",
        "last-column",
        "hsk-annotated-corpus/data/raw/sentences/tatoeba_cmn_sentences.tsv",
    ),
    _clean("Wikipedia", "wiki_2019_shards", "articles", "didide-BERT/data/wiki_zh/AA/wiki_*"),
    _clean(
        "CMRC2018",
        "wiki_cmrc2018",
        "squad",
        _each("cmrc2018/squad-style-data/cmrc2018_{}.json", "dev", "trial"),
    ),
    _clean("DRCD", "wiki_drcd", "squad", _each("DRCD/DRCD_{}.json", "dev", "test")),
    _clean(
        "UD Chinese GSDSimp",
        "wiki_ud_gsdsimp",
        "conllu",
        _each("UD_Chinese-GSDSimp/zh_gsdsimp-ud-{}.conllu", "dev", "test"),
    ),
    Corpus("More clean text", "clean", "text", ("clean/*.txt",), is_extra=True),
    Corpus("Wikipedia extracts", "clean", "wiki", ("clean/*.jsonl",), is_extra=True),
    _cged("2021", "dev", "cged-xml", "cged/2021/test_2021.xml", "cged_datasets/cged2021/test_2021.xml"),
    Corpus(
        "NLPCC2018 test",
        "test",
        "m2",
        ("nlpcc2018/gold.01", "NLPCC_2018_TASK2_GEC/CS2S+BPE+Emb/data/gold.01", "NLPCC2018_GEC/**/gold.01"),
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
    _cged("2020", "test", "cged-input", "cged_datasets/cged2020/test_2020-m.txt"),
    _sighan(15, "test", "test"),
    Corpus("MuCGEC dev", "test", "pairs", ("MuCGEC/data/MuCGEC/MuCGEC_dev.txt",)),
    Corpus("MuCGEC test", "test", "cged-input", ("MuCGEC/data/MuCGEC/MuCGEC_test.txt",)),
    Corpus("FCGEC", "test", "fcgec", (_each("FCGEC/data/FCGEC_{}.json", "valid", "test"),)),
    Corpus("NaCGEC", "test", "pairs", ("NaCGEC/data/nacgec.*.ref.para",)),
    Corpus("LEMON's news", "test", "converted", ("CTCDataset/lemon/new.jsonl",)),
    _native("CSCD-NS test", "test", "cscd-ns-test", "cscd-ns/test"),
    Corpus(
        "CSCD-NS dev", "native_dev", "as-written", ("native/cscd-ns-dev.tsv", "CTCDataset/cscd-ns/dev.jsonl")
    ),
    Corpus(
        "NaCGEC, our dev part",
        "native_dev",
        "as-written",
        ("native/nacgec-dev.tsv", "NaCGEC/data/nacgec.test.ref.para"),
        cloned_format="nacgec-dev",
    ),
    Corpus(
        "NTREX", "native_dev", "text", ("native/ntrex-dev.txt", "NTREX/NTREX-128/newstest2019-ref.zho-CN.txt")
    ),
    Corpus(
        "More dev and test sets",
        "test",
        "converted",
        (_each("native/*-{0}.tsv|learner/*-{0}.tsv", "dev", "test"),),
        is_extra=True,
    ),
)
