"""What fairseq asks of an encoder and a decoder, added to the plain torch ones of `network`."""

from argparse import Namespace
from functools import cache

from fairseq.distributed import fsdp_wrap
from fairseq.models import FairseqEncoder, FairseqIncrementalDecoder
from fairseq.modules.checkpoint_activations import checkpoint_wrapper
from fairseq.modules.quant_noise import quant_noise
from torch import Tensor, nn

from copygec.network.encoder import Encoded
from copygec.network.layers import Stack
from copygec.network.window import Cache

_FSDP_LEAST_PARAMETERS = 10**8


class Encoder(FairseqEncoder):
    def reorder_encoder_out(self, encoder_out: Encoded, new_order: Tensor) -> Encoded:
        return encoder_out.select(new_order)

    def max_positions(self) -> int:
        return self.longest


class Decoder(FairseqIncrementalDecoder):
    def reorder_incremental_state(self, incremental_state: Cache, new_order: Tensor) -> None:
        for key, rows in incremental_state.items():
            # A hypothesis only ever takes the place of one with the same source, unless the batch shrinks.
            if len(rows) != len(new_order) or not key[1].startswith("source"):
                incremental_state[key] = rows.index_select(0, new_order)

    def max_positions(self) -> int:
        return self.longest


def wrap(module: nn.Module, interface: type) -> nn.Module:
    """Make `module` an instance of `interface` too, as torch's own parametrisations do.

    fairseq checks classes, and holding the module as a child would rename its parameters.
    """
    plain: type = type(module)
    module.__class__ = _with_interface(plain, interface)
    return module


@cache
def _with_interface(plain: type, interface: type) -> type:
    return plain if issubclass(plain, interface) else type(plain.__name__, (plain, interface), {})


def apply_training_flags(model: nn.Module, args: Namespace) -> None:
    """fairseq's quantisation noise, activation checkpointing and sharding, on each Transformer layer."""
    for name, module in model.named_modules():
        is_noised = name.endswith(("_proj", ".fc1", ".fc2", ".quant_noise")) and isinstance(module, nn.Linear)
        if is_noised and args.quant_noise_pq:
            quant_noise(module, args.quant_noise_pq, args.quant_noise_pq_block_size)
    least = 0 if args.checkpoint_activations else getattr(args, "min_params_to_wrap", _FSDP_LEAST_PARAMETERS)
    for stack in [module for module in model.modules() if isinstance(module, Stack)]:
        for i, layer in enumerate(stack):
            if args.checkpoint_activations:
                layer = checkpoint_wrapper(layer, offload_to_cpu=args.offload_activations)
            stack[i] = fsdp_wrap(layer, min_num_params=least)
