"""Tokens a second in `fairseq-train`, for `attention_rnn_zh_en` against fairseq's `lstm` of the same size.

python benchmarks/recurrent_speed.py DATA_BIN
"""

import re
import subprocess
import sys
from tempfile import TemporaryDirectory

import copygec

SIZES = [f"--{side}-{size}=256" for side in ("encoder", "decoder") for size in ("embed-dim", "hidden-size")]
FLAGS = (
    "--optimizer adam --max-tokens 1000 --max-update 40 --log-interval 20 --log-format simple --dropout 0.2"
)
FLAGS += " --disable-validation --no-save --num-workers 0 --cpu"


def speed(data: str, *model: str) -> float:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "fairseq_cli.train", data, "--user-dir", copygec.__path__[0], *model]
        command += [*SIZES, *FLAGS.split(), "--save-dir", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
    return float(re.findall(r"wps=([\d.]+)", done.stdout + done.stderr)[-1])


if __name__ == "__main__":
    theirs = speed(sys.argv[1], "--arch=lstm", "--encoder-bidirectional", "--decoder-out-embed-dim=256")
    ours = speed(sys.argv[1], "--arch=attention_rnn_zh_en")
    print(f"lstm {theirs:.0f}, ours {ours:.0f} tokens a second: {ours / theirs:.2f} times as fast")
