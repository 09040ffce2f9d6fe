from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import torch

from copygec import Corrector
from copygec.correction.assessment import unjudged
from copygec.correction.decision.tuning import choose
from copygec.correction.search.batched import BatchedSearch
from copygec.correction.search.branching import branch_search
from copygec.correction.search.draft import draft_search
from copygec.scoring.aligned_edits import Agreement


def greedy(models, source, limit, begun=()):
    """One character at a time, over the whole distribution."""
    output = list(begun)
    while len(output) <= limit and output[-1:] != [2]:
        history = torch.tensor([[2, *output]])
        p = sum(m.get_normalized_probs(m(source[None], None, history), False)[0, -1] for m in models)
        p[[0, 1, 3]] = 0  # <s>, <pad> and <unk>
        output.append(int(p.argmax()))
    return output


@pytest.mark.parametrize(
    "archs",
    [["copy_transformer"], ["copy_transformer_tiny"], ["copy_transformer_bert", "copy_transformer_tiny"]],
)
@torch.no_grad()
def test_draft_and_verify_equals_greedy_search(build_model, make_batch, archs):
    models = [build_model(arch, coverage=True) for arch in archs]
    for model in models:
        if model.decoder.cursor:  # Make it stray from the source now and then.
            torch.nn.init.normal_(model.decoder.cursor.adjust.weight, std=0.7)
            model.decoder.cursor.adjust.bias[-1] = 0
            torch.nn.init.normal_(model.decoder.coverage.lean.weight, std=0.2)
    rng = Random(1)
    texts = ["".join(rng.choices("我很高心。你好龘靐", k=rng.randint(1, 9))) for _ in range(12)]
    source = make_batch(models[0], *zip(texts, texts, strict=True))["net_input"]["src_tokens"]
    found = [tokens for tokens, _ in draft_search(models, source)]
    assert found == [tokens for tokens, _ in draft_search(models, source, pass_size=20)]  # Short drafts.
    assert found != [row[row != 1].tolist() for row in source]
    for text, row, tokens in zip(texts, source, found, strict=True):
        limit = len(text) * 3 // 2 + 10
        assert tokens[: limit + 1] == greedy(models, row[row != 1], limit)


@pytest.mark.parametrize("beam", [None, 2])
def test_a_decoder_that_never_stops_is_cut_off(build_model, beam):
    model = build_model("copy_transformer")
    model.decoder.copy_attention.balance.bias.data.fill_(-100)
    model.decoder.output_layer = lambda x: (
        50 * (torch.arange(15) == 11).float().expand(*x.shape[:2], 15)
    )  # 好
    assert (
        Corrector(unjudged(BatchedSearch([model], beam)), set("我很好"), 0).correct("我很好").target
        == "我很好"
    )


def test_the_stored_threshold_respects_the_share_changed():
    table = {
        0.3: Agreement(9, 10, 20, 100, 11),
        0.5: Agreement(6, 7, 20, 100, 10),
        0.7: Agreement(2, 2, 20, 100, 1),
    }
    assert [choose(table, share) for share in (1, 0.1, 0.05, 0)] == [0.3, 0.5, 0.7, 0.7]


@pytest.fixture(scope="module")
def small():
    return Corrector.load("small")


def test_the_shipped_model_fixes_errors_and_leaves_the_rest(small):
    assert small.correct("我不知到他住在哪儿。").target == "我不知道他住在哪儿。"
    for text in "𠮷野家和犇鱻店都好吃😀", "我用iPhone 15看NBA Cup，花了3.50元。", "我喜歡學習漢語。":
        assert small.correct(text).target == text


def test_a_line_is_the_same_alone_in_a_batch_and_across_threads(small, root):
    lines = [*(root / "scripts/sample/test.txt").read_text("utf-8").splitlines(), "我们去公园" * 30]
    alone = [small.correct(line).target for line in lines]
    assert [correction.target for correction in small.correct_many(lines)] == alone
    with ThreadPoolExecutor(4) as pool:
        assert [correction.target for correction in pool.map(small.correct, lines)] == alone


@torch.no_grad()
def test_a_branch_is_greedy_search_after_one_forced_character(build_model, make_batch):
    model = build_model("copy_transformer_tiny", coverage=True)
    torch.nn.init.normal_(model.decoder.cursor.adjust.weight, std=0.4)
    model.decoder.cursor.adjust.bias[-1] = 0
    rng = Random(2)
    texts = ["".join(rng.choices("我很高心。你好", k=rng.randint(2, 8))) for _ in range(6)]
    source = make_batch(model, *zip(texts, texts, strict=True))["net_input"]["src_tokens"]
    checked = 0
    for row, found in zip(source, branch_search([model], source, 0.1, 1000), strict=True):
        row = row[row != 1]
        history = torch.cat([row[-1:], row[:-1]])[None]
        p = model.get_normalized_probs(model(row[None], None, history), False)[0]
        assert found.kept == pytest.approx(p.gather(1, row[:, None])[:, 0].tolist(), abs=0.02)
        p[:, [0, 1, 3]] = 0
        openings = (p.scatter(1, row[:, None], 0) > 0.1).nonzero().tolist()
        expected = [greedy([model], row, 8, [*row[:place].tolist(), token])[:9] for place, token in openings]
        assert sorted(draft.output[:9] for draft in found.drafts) == sorted(expected)
        checked += len(expected)
    assert checked > 5
