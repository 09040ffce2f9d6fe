from argparse import Namespace

import pytest
import torch

from copygec.network.dictionary import CharacterDictionary
from copygec.plugin.models.copy_transformer import CopyTransformer, paper

PAIRS = ("我很高心龘。", "我很高兴龘。"), ("好", "你们好"), ("他们的的好", "他们好")


@pytest.fixture(params=["copy_transformer", "copy_transformer_tiny", "copy_transformer_bert"])
def model(request, build_model):
    return build_model(request.param)


def probabilities(model, net_input):
    return model.get_normalized_probs(model(**net_input), log_probs=False)


def test_the_default_is_the_papers_size():
    args = Namespace()
    paper(args)
    with torch.device("meta"):
        model = CopyTransformer.assemble(args, CharacterDictionary(map(chr, range(0x4E00, 0x4E00 + 996))))
    attention, feed_forward, norm = 4 * (512 * 512 + 512), 2 * 512 * 4096 + 4096 + 512, 2 * 512
    layers = 6 * (attention + feed_forward + 2 * norm) + 6 * (2 * attention + feed_forward + 3 * norm)
    copy_and_labels = (512 * 512 + 512) + 2 * 513
    assert sum(p.numel() for p in model.parameters()) == layers + copy_and_labels + 1000 * 512
    assert (args.dropout, args.encoder_attention_heads, args.decoder_attention_heads) == (0.2, 8, 8)


def test_each_step_is_a_distribution(model, make_batch):
    p = probabilities(model, make_batch(model, *PAIRS)["net_input"])
    assert p.size(2) == len(model.decoder.dictionary)
    torch.testing.assert_close(p.sum(2), torch.ones(p.shape[:2]))


def test_stepwise_decoding_agrees_even_when_reordered(model, make_batch):
    # As in a beam, the rows that trade places share a source.
    net_input = make_batch(model, *[("我很高心龘。", target) for _, target in PAIRS])["net_input"]
    whole = probabilities(model, net_input)
    encoded, history, state = model.encoder(net_input["src_tokens"]), net_input["prev_output_tokens"], {}
    order = torch.tensor([2, 0, 1])
    for t in range(4):
        step = model.get_normalized_probs(model.decoder(history[:, : t + 1], encoded, state), log_probs=False)
        torch.testing.assert_close(step[:, 0], whole[:, t], atol=1e-5, rtol=0)
        model.decoder.reorder_incremental_state_scripting(state, order)
        encoded, history, whole = (
            model.encoder.reorder_encoder_out(encoded, order),
            history[order],
            whole[order],
        )


@pytest.mark.parametrize("left", [False, True])
def test_padding_changes_nothing(model, make_batch, left):
    alone = probabilities(model, make_batch(model, PAIRS[1])["net_input"])
    net_input = make_batch(model, *PAIRS)["net_input"]
    if left:
        net_input["src_tokens"][1] = net_input["src_tokens"][1].roll(5)
    torch.testing.assert_close(probabilities(model, net_input)[1, :4], alone[0], atol=1e-5, rtol=0)


def test_sentence_copying_hides_the_source_from_marked_rows_only(build_model, make_batch):
    model = build_model("copy_transformer")
    net_input = make_batch(model, ("我很好", "我很好"), ("他们的", "我很好"))["net_input"]
    usual, _ = model(**net_input)
    both, _ = model(**net_input, copied_rows=torch.tensor([True, True]))
    one, _ = model(**net_input, copied_rows=torch.tensor([True, False]))
    assert not torch.allclose(usual[0], usual[1], atol=1e-3)
    torch.testing.assert_close(both[0], both[1])
    torch.testing.assert_close(one, torch.stack([both[0], usual[1]]))


def test_a_new_model_with_a_cursor_already_copies(build_model, make_batch):
    model = build_model()
    batch = make_batch(model, ("我很高心龘。", "我很高心龘。"))
    assert probabilities(model, batch["net_input"]).argmax(2).tolist() == batch["target"].tolist()


def test_another_dictionary_of_the_same_size_is_refused(build_model):
    with pytest.raises(SystemExit, match="another dictionary"):
        build_model(characters="甲乙").load_state_dict(build_model(characters="乙甲").state_dict())


def test_a_later_format_is_refused(build_model):
    weights = build_model().state_dict() | {"stamp.format": torch.tensor([2])}
    with pytest.raises(SystemExit, match="checkpoint format 2"):
        build_model().load_state_dict(weights)
