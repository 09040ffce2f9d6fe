"""What fairseq-train logged, in its JSON format."""

import json
import re
from pathlib import Path

_VALIDATION = re.compile(r"\| valid \| (\{.*\})$", re.MULTILINE)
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
