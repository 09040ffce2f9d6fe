#!/usr/bin/env bash
# Pre-train the whole model to restore clean text from noised text.
#
#   [RECIPE=tiny|small|base|paper|FILE] bash scripts/pretrain_dae.sh [CLEAN_TEXT [SAVE_DIR]] [fairseq flags]
#
# CLEAN_TEXT is a file of sentences or a folder of prepared data; without it, the bundled sample.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
exec python "$ROOT/scripts/stage.py" copygec_denoising "$@"
