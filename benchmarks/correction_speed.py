"""The corrector's speed and memory, as the ratios of docs/speed.md.

    python benchmarks/correction_speed.py GOLD_M2 [--clean TEXT] [--sentences N] [--only PART ...]

The sentences are spread evenly over the M2 file's sources, and over the lines of the clean text. Everything
runs on one thread, and an x86 processor is held to AVX2, which nearly all have. It takes about five minutes,
and needs the dev extra.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from tempfile import TemporaryFile

from copygec import Corrector
from copygec.scoring.m2 import read_m2
from copygec.store.shipped import find_model
from copygec.text.files import read_lines

# torch reads these when it is imported, which nothing above does.
ONE_AVX2_CORE = {
    "OMP_NUM_THREADS": "1",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
}
WARM_UP = ["我不知到怎么先热一下身。"]  # Its error loads the tables that judge an edit.
Work = Callable[[list[str]], object]


def run(*arguments: str, text: str = "") -> tuple[float, float]:
    """A Python process's seconds by the clock, and its peak memory in MB."""
    with TemporaryFile() as stdin:
        stdin.write(text.encode())
        stdin.seek(0)
        begun = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdin=stdin, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"python {' '.join(arguments)} failed")
    return time.perf_counter() - begun, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def correct_command(model: str, lines: list[str], *flags: str) -> tuple[float, float]:
    return run("-m", "copygec", "correct", "--model", model, "--device", "cpu", *flags, text="\n".join(lines))


def cpu_seconds(work: Work, lines: list[str]) -> float:
    work(WARM_UP)
    begun = time.process_time()
    work(lines)
    return time.process_time() - begun


def correcting(model: str, **options: int) -> Work:
    """A corrector remembers its sentences, so each timing needs a new one."""
    corrector = Corrector.load(model, device="cpu", **options)
    return lambda lines: list(corrector.correct_many(lines))


def start(lines: list[str]) -> str:
    pairs = [(run("-c", "import torch")[0], correct_command("small", lines[:1])[0]) for _ in range(3)]
    floor, first = map(min, zip(*pairs, strict=True))
    return (
        f"small's first sentence {first:.1f} s, import torch {floor:.1f} s: {first / floor:.2f} times as long"
    )


def memory(lines: list[str]) -> str:
    quick, whole = (correct_command("base", lines, *flags)[1] for flags in (["--quick"], []))
    return f"peak memory of base: {whole:.0f} MB, and {quick:.0f} MB with --quick"


def search(lines: list[str]) -> str:
    draft, beam = cpu_seconds(correcting("small"), lines), cpu_seconds(correcting("small", beam=12), lines)
    return f"small's search {draft:.1f} s, beam 12 {beam:.1f} s: {beam / draft:.1f} times as fast"


def bert(lines: list[str]) -> str:
    import torch
    from transformers import AutoModel, BertTokenizer, logging

    from copygec.network.hub import cached
    from copygec.network.precision import fastest

    ours = cpu_seconds(correcting("base", quick=True), lines)
    encoder = find_model("base").members[0].encoder
    folder = cached(encoder.name, "config.json", encoder.revision).parent
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    tokenizer, model = BertTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)

    @torch.inference_mode()
    def one_pass(lines: list[str]) -> None:
        # Sorted, and in smaller batches if they are few, so that little of the time goes on padding.
        by_length, size = sorted(lines, key=len), max(8, len(lines) * 32 // 2000)
        for i in range(0, len(lines), size):
            model(**tokenizer(by_length[i : i + size], padding=True, return_tensors="pt"))

    plain = cpu_seconds(one_pass, lines)
    return (
        f"base --quick in {fastest()} {ours:.1f} s, one float32 pass of its BERT {plain:.1f} s: "
        f"{plain / ours:.2f} times as fast"
    )


def default(lines: list[str]) -> str:
    quick, whole = (cpu_seconds(correcting("base", quick=quick), lines) for quick in (True, False))
    return f"base {whole:.1f} s, and {quick:.1f} s with --quick: {whole / quick:.2f} times as long"


def spread(sentences: list[str], count: int) -> list[str]:
    sample = sentences[:: max(1, len(sentences) // count)][:count]
    print(f"{len(sample)} sentences, {sum(map(len, sample))} characters")
    return sample


def scaling(lines: list[str]) -> str:
    """Not run by default. Each tenth has its own first character, so that none is remembered."""
    tenfold = [first + line for first in "一二三四五六七八九十" for line in lines]
    some = tenfold[: len(lines)]
    ratios = [
        cpu_seconds(correcting("small"), many) / cpu_seconds(correcting("small"), few)
        for few, many in ((some, tenfold), (["".join(some)], ["".join(tenfold)]))
    ]
    return "ten times the text: {:.1f} times the time as lines, and {:.1f} as one line".format(*ratios)


if __name__ == "__main__":
    # Child processes come first, since each one's peak counts this one's memory at its start.
    parts = {part.__name__: part for part in (start, memory, search, bert, default, scaling)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gold")
    parser.add_argument("--clean", help="edited prose, one sentence a line")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts)[:-1])
    args = parser.parse_args()
    os.environ.update(ONE_AVX2_CORE)
    sample = spread(["".join(sentence.tokens) for sentence in read_m2(args.gold)], args.sentences)
    for name, part in parts.items():
        if name in args.only:
            print(part(sample), flush=True)
    if args.clean:
        print("clean prose:", default(spread(list(read_lines(args.clean)), args.sentences)))
