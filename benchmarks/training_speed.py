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
FLAGS = "--max-update 16 --log-interval 8 --disable-validation --no-save --cpu"


def speed(data: str, *precision: str) -> float:
    with TemporaryDirectory() as folder:
        command = ["bash", FINETUNE, data, folder, *FLAGS.split(), *precision]
        log = subprocess.run(
            command, env=os.environ | {"RECIPE": "base"}, capture_output=True, text=True, check=True
        )
    # The first interval packs the weights.
    return float(re.findall(r"wps=([\d.]+)", log.stdout + log.stderr)[-1])


if __name__ == "__main__":
    plain, ours = speed(sys.argv[1], "--bert-precision=float32", "--float32"), speed(sys.argv[1])
    print(f"float32 {plain:.0f}, default {ours:.0f} characters a second: {ours / plain:.2f} times as fast")
