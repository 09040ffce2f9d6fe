"""Read and mark Word files of extreme shapes and sizes, each in a process that may use 2 GB.

python benchmarks/word_scale.py

No model runs: each 知到 becomes 知道. The cap on memory needs Linux.
"""

import re
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from copygec.documents.word import Mark, WordDocument
from copygec.documents.word.markup import WORD_NAMESPACE
from copygec.errors import InputError

_CAP = 2 << 30
_TEXT = "今天天气很好，我们一起去公园散步，走了很长的路。" * 4 + "我不知到。"
_RUN = f'<w:r><w:rPr><w:rFonts w:hint="eastAsia"/><w:sz w:val="24"/></w:rPr><w:t>{_TEXT}</w:t></w:r>'
# What comes first, what is repeated, and what comes last.
_SHAPES = {
    "paragraphs": ("", f"<w:p>{_RUN}</w:p>", ""),
    "runs in one paragraph": ("<w:p>", _RUN, "</w:p>"),
    "passages in one run": ("<w:p><w:r><w:t>", _TEXT, "</w:t></w:r></w:p>"),
}
_EXTREMES = [
    ("paragraphs", _SHAPES["paragraphs"], 49_000),
    ("paragraphs", _SHAPES["paragraphs"], 1_000_000),
    ("empty paragraphs", ("", "<w:p/>", ""), 1_900_000),
    ("empty paragraphs", ("", "<w:p/>", ""), 10_000_000),
    ("runs of one character", (f"<w:p>{_RUN}", "<w:r><w:t>好</w:t></w:r>", "</w:p>"), 990_000),
]


def _file(shape: tuple[str, str, str], repeats: int) -> bytes:
    with (
        ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        part.write(f'<w:document xmlns:w="{WORD_NAMESPACE}"><w:body>{shape[0]}'.encode())
        for _ in range(repeats // 100):
            part.write(shape[1].encode() * 100)
        part.write(f"{shape[2]}</w:body></w:document>".encode())
    return buffer.getvalue()


def _mark(data: bytes) -> tuple[float, str]:
    resource.setrlimit(resource.RLIMIT_AS, (_CAP, _CAP))
    start = time.process_time()
    try:
        document = WordDocument(data, "refused")
        edits = [
            [Mark(found.start() + 1, found.end(), "知道", "道") for found in re.finditer("知到", text)]
            for text in document.paragraphs
        ]
        document.marked(edits)
        outcome = f"{sum(map(len, edits)):,} changes"
    except InputError as error:
        outcome = str(error)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return seconds, f"{seconds:.2f} s, {peak} MB, {outcome}"


def _measure(name: str, shape: tuple[str, str, str], repeats: int) -> float:
    with ProcessPoolExecutor(1) as pool:
        seconds, report = pool.submit(_mark, _file(shape, repeats)).result()
    print(f"{repeats:,} {name}: {report}")
    return seconds


def main() -> None:
    for name, shape in _SHAPES.items():
        pairs = [(_measure(name, shape, 500), _measure(name, shape, 5000)) for _ in range(3)]
        short, long = map(min, zip(*pairs, strict=True))
        print(f"  ten times the text takes {long / short:.1f} times as long, at the best of three")
    for extreme in _EXTREMES:
        _measure(*extreme)


if __name__ == "__main__":
    main()
