#!/usr/bin/env bash
# Install if need be, correct the bundled sample with the shipped `small` model, and score the result.
set -euo pipefail
cd "$(dirname "$0")/.."
bash scripts/install.sh >&2
output=$(mktemp)
trap 'rm -f "$output"' EXIT
.venv/bin/copygec correct --model small scripts/sample/test.txt >"$output"
paste scripts/sample/test.txt "$output" | awk -F'\t' '{ print $1 ($1 == $2 ? "  (unchanged)" : "  ->  " $2) }'
echo
.venv/bin/python -m copygec.m2score --raw "$output" scripts/sample/test.m2
