"""The corrector's speed, as ratios from one run.

    python benchmarks/correction_speed.py GOLD_M2 [search] [bert] [scaling] [start]

The sentences are the M2 file's sources. Loading a model is timed only by `start`.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from copygec import Corrector
from copygec.scoring.m2 import read_m2


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def correcting(corrector: Corrector, lines: list[str]) -> float:
    list(corrector.correct_many(lines[:5]))  # Packs the weights.
    return seconds(lambda: list(corrector.correct_many(lines)))


def search(lines: list[str]) -> None:
    draft, beam = (correcting(Corrector.load("small", beam=beam), lines) for beam in (None, 12))
    print(f"small: draft and verify {draft:.1f} s, beam 12 {beam:.1f} s: {beam / draft:.1f} times as fast")


def bert(lines: list[str]) -> None:
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "google-bert/bert-base-chinese"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    by_length = sorted(lines, key=len)
    batches = [
        tokenizer(by_length[i : i + 32], padding=True, return_tensors="pt") for i in range(0, len(lines), 32)
    ]
    with torch.inference_mode():
        model(**batches[0])
        plain = seconds(lambda: [model(**batch).pooler_output for batch in batches])
    ours = correcting(Corrector.load("base"), lines)
    print(f"base {ours:.1f} s, one float32 pass of its BERT {plain:.1f} s: {plain / ours:.2f} times as fast")


def scaling(lines: list[str]) -> None:
    corrector, lines = Corrector.load("small"), lines[:500]
    for name, one, ten in ("lines", lines, lines * 10), ("one line", ["".join(lines)], ["".join(lines) * 10]):
        first = (
            correcting(corrector, one) if len(one) > 1 else seconds(lambda one=one: corrector.correct(one[0]))
        )
        ratio = seconds(lambda ten=ten: list(corrector.correct_many(ten))) / first
        print(f"ten times the text, as {name}: {ratio:.1f} times the time")
    print(
        f"ten times the lines: {peak_memory(lines * 20) / peak_memory(lines * 2):.2f} times the peak memory"
    )


def peak_memory(lines: list[str]) -> int:
    with TemporaryDirectory() as folder:
        path = Path(folder, "in.txt")
        path.write_text("\n".join(lines), "utf-8")
        process = psutil.Popen(
            [sys.executable, "-m", "copygec", "correct", "--model", "small", path, "-o", path]
        )
        peak = 0
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.05)
    return peak


def start(lines: list[str]) -> None:
    def run(*arguments: str) -> float:
        command = [sys.executable, *arguments]
        return seconds(
            lambda: subprocess.run(command, input=lines[0].encode(), capture_output=True, check=True)
        )

    floor = run("-c", "import fairseq")
    for model in "small", "base":
        first = run("-m", "copygec", "correct", "--model", model)
        print(f"{model}: first sentence after {first:.1f} s, {first / floor:.2f} times `import fairseq`")


if __name__ == "__main__":
    sources = ["".join(sentence.tokens) for sentence in read_m2(sys.argv[1])]
    for part in search, bert, scaling, start:
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(sources)
