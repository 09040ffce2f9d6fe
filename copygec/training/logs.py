"""What fairseq-train logged, in its JSON format."""

import json
import re
from pathlib import Path

_VALIDATION = re.compile(r"\| valid \| (\{.*\})$", re.MULTILINE)
_PROGRESS = re.compile(r"\| (train_inner|valid) \| (\{.*\})$")
_PARAMETERS = re.compile(r"num\. shared model params: ([\d,]+)")


def perplexities(log: Path) -> dict[int, float]:
    """On the validation set, by update. Where a resumed run repeats an update, the later figure stands."""
    records = map(json.loads, _VALIDATION.findall(log.read_text("utf-8", "replace")))
    found = {
        int(each["valid_num_updates"]): float(each["valid_ppl"]) for each in records if "valid_ppl" in each
    }
    return dict(sorted(found.items()))


def parameters(log: Path) -> int:
    return int(_PARAMETERS.findall(log.read_text("utf-8", "replace"))[-1].replace(",", ""))


def progress(line: str) -> str | None:
    """What a line of the log says that someone who is waiting wants to know."""
    if not (found := _PROGRESS.search(line)):
        return line.partition("| WARNING | copygec")[2].partition("| ")[2] or None
    record = {key.removeprefix("valid_"): value for key, value in json.loads(found[2]).items()}
    figures = ", ".join(f"{name} {record[name]}" for name in ("loss", "f05") if name in record)
    return f"update {record['num_updates']}, {'validation ' * (found[1] == 'valid')}{figures}"
