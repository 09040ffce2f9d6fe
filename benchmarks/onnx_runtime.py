"""BERT's forward pass in ONNX Runtime, in float32 and int8, against transformers and `base`'s own encoder.

    pip install onnx onnxruntime
    OMP_NUM_THREADS=1 python benchmarks/onnx_runtime.py

Each runs on one thread, over the same batches of 32 sentences of 30 tokens.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModel

from copygec.correction.loading import load_model
from copygec.correction.shipped import find_checkpoint


class Bert(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained("google-bert/bert-base-chinese", attn_implementation="eager")

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.bert(input_ids=tokens).last_hidden_state


@torch.no_grad()
def seconds(work: Callable[[], object]) -> float:
    work()
    start = time.perf_counter()
    for _ in range(4):
        work()
    return time.perf_counter() - start


if __name__ == "__main__":
    bert, tokens = Bert().eval(), torch.randint(1000, 3000, (32, 30))
    plain = seconds(partial(bert, tokens))
    encoder = load_model(find_checkpoint("base")).model.encoder
    times = {"base's encoder": seconds(partial(encoder, tokens[:, 1:]))}  # It adds [CLS] itself.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with TemporaryDirectory() as folder:
        whole, quantised = Path(folder, "float32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(bert, (tokens,), whole, input_names=["tokens"], dynamo=False)
        quantize_dynamic(whole, quantised, per_channel=True, reduce_range=True)
        for path in whole, quantised:
            session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
            times[f"ONNX Runtime, {path.stem}"] = seconds(
                partial(session.run, None, {"tokens": tokens.numpy()})
            )
    for name, taken in times.items():
        print(f"{name}: {plain / taken:.2f} times as fast as transformers in float32")
