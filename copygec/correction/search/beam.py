"""fairseq's own beam search."""

import math
from collections.abc import Sequence

from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor

from copygec.correction.search.hypothesis import longest_output
from copygec.network.model import CopyNetwork
from copygec.plugin.models.copy_transformer import CopyTransformer


class BeamSearch:
    def __init__(self, networks: Sequence[CopyNetwork], beam: int) -> None:
        self._models = [CopyTransformer(network) for network in networks]
        self._beam = beam

    def __call__(self, source: Tensor) -> list[tuple[list[int], list[float]]]:
        dictionary = self._models[0].decoder.dictionary
        generator = SequenceGenerator(
            self._models,
            dictionary,
            self._beam,
            max_len_b=longest_output(source.size(1)),
            min_len=0,
            unk_penalty=math.inf,
        )
        net_input = {"src_tokens": source, "src_lengths": (source != dictionary.pad()).sum(1)}
        found = generator.generate(self._models, {"net_input": net_input})
        return [(best["tokens"].tolist(), best["positional_scores"].exp().tolist()) for best, *_ in found]
