import os
import re
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and reference scores beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public corpora and reference scores in ../shared")
    return folder


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[1]


@pytest.fixture(scope="session")
def run(root, tmp_path_factory):
    """Run a command of the test's own environment, by default from a folder outside the checkout."""
    elsewhere = tmp_path_factory.mktemp("cwd")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command, stdin="", cwd=elsewhere, status=0, **environment):
        done = subprocess.run(
            [str(part) for part in command],
            input=stdin.encode(),
            capture_output=True,
            cwd=cwd,
            timeout=900,  # A node whose partner has died would wait for it.
            env={**os.environ, "PATH": path, "OMP_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1", **environment},
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status, done.stdout[-2000:] + done.stderr[-2000:]
        return done

    return run


@pytest.fixture(scope="session")
def scripted():
    """Make a corrector whose search is a function of a sentence, or replaces 高心, 知到 and 很很.

    `hints` lists words to hint at.
    """
    from copygec import Corrector, Hint
    from copygec.correction.assessment import unjudged
    from copygec.correction.search.hypothesis import Hypothesis

    class Everything:
        def __contains__(self, character):
            return True

    def usual(text):
        return text.replace("高心", "高兴").replace("知到", "知道").replace("很很", "很")

    def make(rewrite=usual, probability=1.0, threshold=0.5, readable=None, hints=(), **options):
        def search(sentences):
            return [Hypothesis(text, [probability] * (len(text) + 1)) for text in map(rewrite, sentences)]

        def hints_of(sentence):
            found = re.finditer("|".join(hints), sentence) if hints else ()
            return [Hint(*match.span(), match[0], 0.7) for match in found]

        def assess(sentences):
            both = zip(sentences, unjudged(search)(sentences), strict=True)
            return [found._replace(hints=hints_of(sentence)) for sentence, found in both]

        return Corrector(assess, readable or Everything(), threshold, **options)

    return make


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A random two-layer BERT, saved by transformers itself."""
    import torch
    from transformers import BertConfig, BertForMaskedLM

    folder = tmp_path_factory.mktemp("bert")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", '"', "a", *"我很高心兴。你好他们的"]
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    BertForMaskedLM(BertConfig(vocab_size=len(tokens), initializer_range=0.2, **sizes)).save_pretrained(
        folder
    )
    (folder / "vocab.txt").write_text("\n".join(tokens), "utf-8")
    return folder


@pytest.fixture(scope="session")
def build_model(tiny_bert):
    """Make a random model of 16 or 32 units over a few characters."""
    from argparse import Namespace

    import torch
    from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY

    import copygec.models  # noqa: F401
    from copygec.network.dictionary import CharacterDictionary

    def build(arch="copy_transformer_tiny", characters="我很高心兴。你好他们的", seed=0, **flags):
        sizes = {"encoder_embed_dim": 16, "decoder_embed_dim": 16, "encoder_ffn_embed_dim": 32}
        sizes |= {"encoder_layers": 2, "decoder_layers": 2, "decoder_attention_heads": 2, "dropout": 0.0}
        bert = {
            "bert": str(tiny_bert),
            "bert_precision": "float32",
            "bert_trained_layers": 1,
            "adapter_rank": 2,
        }
        args = Namespace(arch=arch, **sizes | bert | flags)
        ARCH_CONFIG_REGISTRY[arch](args)
        torch.manual_seed(seed)
        return ARCH_MODEL_REGISTRY[arch].assemble(args, CharacterDictionary(characters)).eval()

    return build


@pytest.fixture(scope="session")
def make_batch():
    """Collate (source, target) pairs for a model, with unknown characters in their slots."""
    from copygec.plugin.datasets.pairs import PairDataset
    from copygec.text.table import Record

    def make(model, *pairs):
        dictionary = model.decoder.dictionary
        data = PairDataset([Record(n, s, (t,)) for n, (s, t) in enumerate(pairs)], dictionary, 200)
        batch = data.collater([data[i] for i in range(len(data))])
        source = batch["net_input"]["src_tokens"]
        batch["target"] = dictionary.fill_slots(batch["target"], source)
        for key in "src_tokens", "prev_output_tokens":
            batch["net_input"][key] = dictionary.fill_slots(batch["net_input"][key], source)
        return batch

    return make


@pytest.fixture
def save_model(build_model, tmp_path):
    """Save a random model under a name, as training would."""
    import torch

    def save(name, *args, **flags):
        model = build_model(*args, **flags)
        state = {"model": model.state_dict(), "cfg": {"model": model.args}, "optimizer_history": []}
        torch.save(state, tmp_path / name)
        return tmp_path / name

    return save
