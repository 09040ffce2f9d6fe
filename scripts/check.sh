#!/usr/bin/env bash
# Install if need be, then run ruff, mypy and the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/install.sh
.venv/bin/ruff check .
.venv/bin/ruff format --check .
.venv/bin/mypy
# The tests start many interpreters, and each would otherwise compile the package again.
unset PYTHONDONTWRITEBYTECODE
# Most of the time goes on starting fairseq's commands, so the files are shared among the cores.
OMP_NUM_THREADS=1 .venv/bin/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile "$@"
