"""Characters a second in `fairseq-train`, for the `base` recipe against the same in float32.

python benchmarks/training_speed.py PREPARED_DATA
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

FINETUNE = Path(__file__).resolve().parents[1] / "scripts/finetune.sh"


def speed(data: str, precision: str) -> float:
    flags = (
        f"--bert-precision {precision} --max-update 12 --log-interval 6 --disable-validation --no-save --cpu"
    )
    with TemporaryDirectory() as folder:
        command = ["bash", FINETUNE, data, folder, *flags.split()]
        log = subprocess.run(
            command, env=os.environ | {"RECIPE": "base"}, capture_output=True, text=True, check=True
        )
    return float(
        re.findall(r"wps=([\d.]+)", log.stdout + log.stderr)[-1]
    )  # The first interval packs the weights.


if __name__ == "__main__":
    plain, ours = speed(sys.argv[1], "float32"), speed(sys.argv[1], "auto")
    print(f"float32 {plain:.0f}, default {ours:.0f} characters a second: {ours / plain:.2f} times as fast")
