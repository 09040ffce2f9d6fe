#!/usr/bin/env bash
# Make .venv with the package installed as editable. It does nothing if that is up to date.
#
#   [PYTHON=python3.12] bash scripts/install.sh
set -euo pipefail
cd "$(dirname "$0")/.."

stamp="$PWD $(cat pyproject.toml scripts/install.sh | cksum)"
[ "$stamp" != "$(cat .venv/installed 2>/dev/null)" ] || exit 0
"$([ -x .venv/bin/pip ] && echo .venv/bin/python || echo "${PYTHON:-python3}")" -c \
    'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("copygec needs Python 3.11 to 3.13; name one in PYTHON")'
[ -x .venv/bin/pip ] || "${PYTHON:-python3}" -m venv .venv
# fairseq needs torch to build, and an isolated build would fetch a second torch of several GB.
.venv/bin/python -c 'import torch' 2>/dev/null || .venv/bin/pip install torch==2.13.0
.venv/bin/pip install numpy cython 'setuptools>=77' wheel
echo "Installing fairseq. Where it has no wheel for this Python, it compiles for about 4 minutes."
unset CUDA_HOME  # With it, fairseq tries to compile CUDA kernels that nothing here uses.
.venv/bin/pip install --no-build-isolation --editable '.[dev,research,server]'
echo "$stamp" >.venv/installed
