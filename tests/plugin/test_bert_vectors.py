import pytest
import torch
import torch.nn.functional as F
from transformers import BertForMaskedLM

from copygec.errors import InputError
from copygec.plugin.models.bert_vectors import start_embeddings


def test_embeddings_keep_the_angles_between_berts_vectors(build_model, tiny_bert):
    decoder = build_model(characters="我很高心兴甲").decoder
    weight = decoder.embed_tokens.weight
    before = weight.clone()
    start_embeddings(decoder.embed_tokens, decoder.dictionary, str(tiny_bert))
    theirs = BertForMaskedLM.from_pretrained(tiny_bert).get_input_embeddings().weight[7:12]
    theirs = F.normalize(theirs - theirs.mean(0))
    # Five vectors fit in 16 units whole.
    assert torch.allclose(weight[4:9] @ weight[4:9].T, theirs @ theirs.T, atol=1e-4)
    assert torch.equal(weight[[0, 1, 2, 3, 9]], before[[0, 1, 2, 3, 9]])  # The marks, and 甲, which it lacks.


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"arch": "copy_transformer_bert"}, "trains its own embeddings"),
        ({"encoder_embed_dim": 64, "decoder_embed_dim": 64}, "vectors of 32 are narrower"),
    ],
)
def test_a_model_that_cant_take_them_is_refused(build_model, tiny_bert, flags, message):
    decoder = build_model(**flags).decoder
    with pytest.raises(InputError, match=message):
        start_embeddings(decoder.embed_tokens, decoder.dictionary, str(tiny_bert))
