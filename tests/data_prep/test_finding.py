"""`--corpora` over clones. The paths and formats are the repositories'; the sentences are model-written."""

import json
import zipfile

import pytest
from click.testing import CliRunner

from data_prep.__main__ import main
from data_prep.finding import find_corpora, in_roles
from data_prep.records import Record


def sgml(source, target):
    return (
        f'<DOC>\n<SENTENCE id="1">{source}</SENTENCE>\n'
        f"<MISTAKE>\n<TYPE>Missing</TYPE>\n<CORRECTION>{target}</CORRECTION>\n</MISTAKE>\n</DOC>\n"
    )


def xml(source, target):
    return f'<DOC>\n<TEXT id="1">\n{source}\n</TEXT>\n<CORRECTION>\n{target}\n</CORRECTION>\n</DOC>\n'


def jsonl(source, target):
    return json.dumps({"source": source, "target": target, "label": 1}, ensure_ascii=False) + "\n"


YACLC = {"sentence_text": "虎凶。", "sentence_annos": [{"is_grammatical": 1, "correction": "虎很凶。"}]}
CLONES = {
    "cged_datasets/cged2014/nlptea14cfl_release1.1/Training/A2_CFL_training.sgml": sgml("貓胖。", "貓很胖。"),
    "cged_datasets/cged2014/nlptea14cfl_release1.1/Training/._A2_CFL_training.sgml": "\0",
    "cged_datasets/cged2015/nlptea15cged_release1.0/Test/NLPTEA15_CGED_Test.sgml": sgml("馬快。", "馬很快。"),
    "cged_datasets/cged2016/nlptea16cged_release1.0/Test/CGED16_HSK_Test_Input.txt": "(sid=1)\t测试甲。\n",
    "cged_datasets/cged2017/test.HSK.Input.txt": "(sid=1)\t测试乙。\n",
    "cged_datasets/cged2018/test_CGED2018.xml": "1\t测试丙。\n",
    "cged_datasets/cged2018/train_CGED2018.xml": xml("牛慢。", "牛很慢。"),
    "cged_datasets/cged2021/test_2021.xml": xml("狗瘦。", "狗很瘦。"),
    "NLPCC_2018_TASK2_GEC/CS2S+BPE+Emb/data/gold.01": "S 测试 丁 。\n",
    "YACLC/valid.jsonl": json.dumps(YACLC),
    "YACLC/test_public.jsonl": '{"sentence_id": 1, "sentence_text": "没有答案。"}\n',
    "CCL2022-CLTC/datasets/track3/dev/yaclc-minimal_dev.para": "0\t兔白。\t兔很白。\n",
    "Gector_chinese/src/gector/data/sighan15/train.txt": "小描在睡。 小猫在睡。\n",
    "Gector_chinese/src/gector/data/sighan15/test.txt": "只有一半。 只有一半。\n",
    "CTCDataset/sighan/sighan15_test.jsonl": jsonl("测试戊。", "测试戊。"),
    "CTCDataset/lemon/car.jsonl": jsonl("气车来了。", "汽车来了。"),
    "CTCDataset/cscd-ns/test.jsonl": jsonl("测试己。", "测试己。"),
    "CTCDataset/lemon/new.jsonl": jsonl("测试庚。", "测试庚。"),
    "cged_datasets/cged2020/test_2020-m.txt": "1\t测试辛。\n",
    "MuCGEC/data/MuCGEC/MuCGEC_dev.txt": "1\t测试壬。\t测试癸。\n",
    "FCGEC/data/FCGEC_valid.json": json.dumps({"a1": {"sentence": "测试子。"}}, indent=1),
    "NaCGEC/data/nacgec.test.ref.para": "1\t测试丑。\t测试丑。\n",
    "native/nacgec-dev.tsv": "测试寅。\t测试寅。\n",
    "native/ntrex-dev.txt": "测试卯。\n",
    "LLM4CGEC/exam/seq2seq-based-CGEC/dataset-qs/src.txt": "羊小。\n",
    "LLM4CGEC/exam/seq2seq-based-CGEC/dataset-qs/target-gold.txt": "羊很小。\n",
}
LANG8 = "1\t1\t鸟飞高。\t鸟飞得高。\n" + "".join(
    f"1\t0\t测试{name}。\n" for name in "甲乙丙丁戊己庚辛壬癸子丑寅卯"
)
ARCHIVES = {
    "NLPCC2018_GEC/Data.zip": {"Data/training/train.txt": LANG8, "__MACOSX/Data/._train.txt": "\0"},
    "CGED_2016/data/CGED16_TrainingData.zip": {"CGED16_HSK_Train_All.txt": xml("鱼多。", "鱼很多。")},
}


@pytest.fixture
def clones(tmp_path):
    for name, content in (CLONES | ARCHIVES).items():
        path = tmp_path / "clones" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            path.write_text(content, "utf-8")
            continue
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in content.items():
                archive.writestr(member, text)
    return tmp_path / "clones"


def prepare(folder):
    return CliRunner().invoke(main, [str(folder / "out"), "--corpora", str(folder)], catch_exceptions=False)


def test_each_clone_is_read_in_its_role(clones):
    result = prepare(clones)
    assert result.exit_code == 0, result.output
    pairs, names = ((clones / "out" / name).read_text("utf-8") for name in ("train.tsv", "train.corpus"))
    assert list(zip(pairs.split()[::2], names.split(), strict=True)) == [
        ("鸟飞高。", "lang8"),
        ("猫胖。", "cged-tocfl"),
        ("马快。", "cged-tocfl"),
        ("鱼多。", "cged-hsk"),
        ("牛慢。", "cged-hsk"),
        ("虎凶。", "yaclc"),
        ("兔白。", "yaclc"),
        ("小描在睡。", "sighan"),
        ("羊小。", "hsk"),
        ("气车来了。", "lemon"),
    ]
    assert (clones / "out/dev.tsv").read_text("utf-8") == "狗瘦。\t狗很瘦。\n"


@pytest.mark.parametrize("is_cloned", [True, False])
def test_native_dev_is_written_as_it_was_typed(clones, is_cloned):
    files = {"native/cscd-ns-dev.tsv": "好,在见!\t好,再见!\n"}
    if is_cloned:
        (clones / "native/nacgec-dev.tsv").unlink()
        files = {
            "CTCDataset/cscd-ns/dev.jsonl": jsonl("好,在见!", "好,再见!"),
            "NaCGEC/data/nacgec.test.ref.para": "3\t测试丑。\t测试丑。\n4\t测试寅。\t测试寅。\n",
        }
    for name, text in files.items():
        (clones / name).write_text(text, "utf-8")
    assert prepare(clones).exit_code == 0
    native, train = ((clones / "out" / name).read_text("utf-8") for name in ("native-dev.tsv", "train.tsv"))
    assert native == "好,在见!\t好,再见!\n测试寅。\t测试寅。\n测试卯。\t测试卯。\n"
    assert "测试" not in train


def test_what_is_found_and_absent_is_listed(clones):
    lines = prepare(clones).output.splitlines()
    assert "found   train  Lang-8, from NLPCC2018: NLPCC2018_GEC/Data.zip/Data/training/train.txt" in lines
    assert "absent  train  TOCFL: clone NYCU-NLP/TOCFL" in lines
    assert "absent  train  YACSC: CTCDataset lacks yacsc/YACSC/YACSC-with_GE.jsonl" in lines
    assert any(line.startswith("absent  dev    CSCD-NS dev") and "kept out" in line for line in lines)
    assert any(line.endswith("train: read sighan15/train.txt") for line in lines)


def test_samples_show_no_public_test_set(clones):
    shown = CliRunner().invoke(main, [str(clones / "out"), "--corpora", str(clones), "--show", "1"]).output
    assert "鸟飞高" in shown and "测试" not in shown


def test_a_corpus_that_is_both_cloned_and_laid_out_is_read_once(clones):
    (clones / "yaclc").mkdir(exist_ok=True)
    for name in "valid.jsonl", "test_public.jsonl":
        (clones / "yaclc" / name).write_bytes((clones / "YACLC" / name).read_bytes())
    names = [file.path.name for file in in_roles(find_corpora(clones)).train]
    assert names.count("valid.jsonl") == 1 and "test_public.jsonl" not in names


@pytest.mark.parametrize("damage", [lambda data: data[:40], lambda data: data[:60] + b"x" * 9 + data[69:]])
def test_a_damaged_archive_is_named(clones, damage):
    archive = clones / "NLPCC2018_GEC/Data.zip"
    archive.write_bytes(damage(archive.read_bytes()))
    result = prepare(clones)
    assert result.exit_code == 1 and result.stderr.startswith(f"Error: {archive}")


def test_the_public_dev_and_test_sets_have_their_published_sizes(shared):
    inputs = in_roles(find_corpora(shared / "data"))
    dev = [record for record in inputs.dev[0].read() if isinstance(record, Record)]
    assert len(dev) == 2295
    assert sum(record.references == (record.source,) for record in dev) == 708
    assert len(list(inputs.test[0].read())) == 2000
    assert len(inputs.test) == 6
    assert [len(list(file.read())) for file in inputs.native_dev] == [5000, 966, 1996]


@pytest.mark.parametrize("name", ["train.txt", "data.train"])
@pytest.mark.parametrize("is_packed", [True, False])
def test_lang8_is_found_under_either_name_packed_or_not(tmp_path, name, is_packed):
    clone = tmp_path / "NLPCC2018_GEC"
    clone.mkdir()
    with zipfile.ZipFile(clone / "Data.zip", "w") as archive:
        archive.writestr(f"Data/training/{name}", "1\t1\t鸟飞高。\t鸟飞得高。\n")
        archive.writestr("Data/test/source.txt", "测试。\n")
        if not is_packed:
            archive.extractall(clone)
    if not is_packed:
        (clone / "Data.zip").unlink()
    [file] = in_roles(find_corpora(tmp_path)).train
    assert list(file.read()) == [Record("鸟飞高。", ("鸟飞得高。",), "lang8")]
