import math
import random
from argparse import Namespace

import pytest
import torch
from fairseq.data import Dictionary
from fairseq.models import ARCH_CONFIG_REGISTRY

from copygec.errors import InputError
from copygec.network.bigrams import Bigrams
from copygec.network.dictionary import CharacterDictionary
from copygec.plugin.datasets.bigram_counts import count_bigrams
from copygec.plugin.models.copy_transformer import CopyTransformer
from copygec.plugin.tasks.correction import CopygecCorrectionTask, CorrectionConfig
from copygec.text.words import tokenizer


def tiny(**flags):
    args = Namespace(arch="copy_transformer_tiny", _name="copy_transformer_tiny", **flags)
    ARCH_CONFIG_REGISTRY[args.arch](args)
    return args


def test_pairs_seen_four_times_are_counted_with_the_ends():
    dictionary = CharacterDictionary("abc")
    a, b, end = dictionary.index("a"), dictionary.index("b"), dictionary.eos()
    counts = count_bigrams(["ab"] * 4 + ["abc"] * 3 + ["az"] * 5, dictionary)
    assert list(counts.items()) == [((end, a), (12, 0, 0)), ((a, b), (7, 0, 0)), ((b, end), (4, 0, 0))]


def test_a_word_is_listed_though_the_text_lacks_it():
    dictionary = CharacterDictionary("父亲新")
    father, kin, new = map(dictionary.index, "父亲新")
    counts, words = count_bigrams([], dictionary), tokenizer().FREQ
    inside = sum(count * word.count("父亲") for word, count in words.items() if len(word) > 2)
    assert counts[father, kin] == (0, words["父亲"], inside)
    assert (father, new) not in counts


@pytest.mark.parametrize("seed", range(10))
def test_each_place_reads_its_two_pairs_as_a_plain_lookup_would(seed):
    rng, dictionary = random.Random(seed), CharacterDictionary("abcd")
    end, unk, size = dictionary.eos(), dictionary.unk(), 12
    ids = [end, *range(4, 8)]
    listed = rng.sample([(a, b) for a in ids for b in ids], 2 * seed)
    counts = {pair: [rng.randrange(99) for _ in range(3)] for pair in listed}
    table = Bigrams(dictionary, size, 8)
    table.fill(counts)
    torch.nn.init.normal_(table.vectors)

    def features(pair):
        rank = listed.index(pair) if pair in listed else size
        statistics = [math.log(1 + n) / 4 if rank < size else 0 for n in counts.get(pair, [0] * 3)]
        return [*(4 * table.vectors[rank + 1 if rank < 3 else 0]).tolist(), *statistics]

    text = rng.choices([*range(4, 8), dictionary.first_slot + 1], k=20)
    read = [end, *(i if i < 8 else unk for i in text), end, end]
    expected = [features((read[i], read[i + 1])) + features((read[i + 1], read[i + 2])) for i in range(21)]
    found = table(torch.tensor([[*text, end, dictionary.pad(), dictionary.pad()]]))[0, :21]
    assert torch.allclose(found, table.out(torch.tensor(expected)), atol=1e-4)


def test_the_table_is_counted_once_and_then_travels_with_the_weights(tmp_path):
    (tmp_path / "dict.txt").write_text("a 1\nb 1\n", "utf-8")

    def encode(pair, **flags):
        (tmp_path / "train.tsv").write_text(f"{pair}\n" * 4, "utf-8")
        task = CopygecCorrectionTask(CorrectionConfig(data=str(tmp_path), **flags))
        torch.manual_seed(0)
        model = task.build_model(tiny(bigrams=8)).eval()
        return model, model.encoder(torch.tensor([task.dictionary.ids("ab")])).states

    model, first = encode("a\tab")
    assert torch.equal(encode("bb\tab")[1], first)  # Sources hold errors, and aren't counted.
    assert not torch.allclose(encode("a\tba")[1], first)
    torch.save({"model": model.state_dict(), "cfg": {"model": tiny(bigrams=8)}}, tmp_path / "first.pt")
    assert torch.equal(encode("a\tba", init_from=str(tmp_path / "first.pt"))[1], first)


@pytest.mark.parametrize("size", [-1, 10**10])
def test_a_table_that_cant_be_made_is_refused(size):
    with pytest.raises(InputError, match="must be from 0"):
        CopyTransformer.assemble(tiny(bigrams=size), CharacterDictionary("ab"))


def test_a_stock_task_cant_count_a_table():
    model = CopyTransformer.assemble(tiny(bigrams=8), Dictionary())
    with pytest.raises(SystemExit, match="needs --task"):
        model.encoder(torch.tensor([[2]]))
