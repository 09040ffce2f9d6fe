"""Where each public corpus lies in a `--corpora` folder, and the role it has."""

from pathlib import Path

from copygec.errors import InputError
from data_prep.formats import Input, Inputs


def find_corpora(folder: Path) -> Inputs:
    def find(format: str, *patterns: str) -> list[Input]:
        return [Input(format, path) for pattern in patterns for path in sorted(folder.glob(pattern))]

    if not folder.is_dir():
        raise InputError("no such folder", folder)
    sighan_test = find("sighan", "sighan/sighan15_test.tsv")
    cscd = find("converted", "native/cscd-ns-dev.tsv", "native/cscd-ns-test.tsv")
    found = Inputs(
        train=[
            *(find("nlpcc", "nlpcc2018/data.train") or find("nlpcc", "nlpcc2018/data.train.sample")),
            *find("cged-sgml", "cged/2014/*.sgml", "cged/2015/*.sgml"),
            *find("cged-xml", "cged/2016/*Train*", "cged/2018/train*"),
            *find("tocfl", "tocfl/*.sgml"),
            *find("yaclc", "yaclc/*.jsonl", "yaclc/*.para"),
            *(each for each in find("sighan", "sighan/*.tsv") if each not in sighan_test),
            *(each for each in find("converted", "learner/*.tsv", "native/*.tsv") if each not in cscd),
        ],
        clean=[*find("text", "clean/*.txt"), *find("wiki", "clean/*.jsonl")],
        dev=find("cged-xml", "cged/2021/test_2021.xml"),
        test=[
            *find("m2", "nlpcc2018/gold.01"),
            *find("cged-input", "cged/2016/*Test_Input*", "cged/2017/*Input*", "cged/2018/test_CGED2018.xml"),
            *sighan_test,
            *cscd,  # Its dev set is scored apart from the learners', so it is only kept out here.
        ],
    )
    if found == Inputs():
        raise InputError("holds no known corpus; docs/data.md shows the layout", folder)
    return found
