"""fairseq's own beam search."""

import math
from collections.abc import Sequence

from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor

from copygec.correction.hypothesis import longest_output
from copygec.plugin.models.copy_transformer import CopyTransformer


def beam_search(
    models: Sequence[CopyTransformer], source: Tensor, beam: int
) -> list[tuple[list[int], list[float]]]:
    dictionary = models[0].decoder.dictionary
    generator = SequenceGenerator(
        list(models),
        dictionary,
        beam,
        max_len_b=longest_output(source.size(1)),
        min_len=0,
        unk_penalty=math.inf,
    )
    net_input = {"src_tokens": source, "src_lengths": (source != dictionary.pad()).sum(1)}
    found = generator.generate(models, {"net_input": net_input})
    return [(best["tokens"].tolist(), best["positional_scores"].exp().tolist()) for best, *_ in found]
