#!/usr/bin/env bash
# Pre-train the whole model to restore clean text from noised text.
#
#   [RECIPE=tiny|small|small-adam|base|paper] bash scripts/pretrain_dae.sh [CLEAN_TEXT [SAVE_DIR]] [fairseq flags]
#
# CLEAN_TEXT is a file of sentences or a folder of prepared data; without it, the bundled sample.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
SAVE_DIR=${PATHS[1]:-$RUNS/dae}
find_data --clean
# Learners' errors can only be mined where the data has pairs.
[ -s "$DATA/train.tsv" ] || DENOISE+=(--noise-mined 0)
train --task copygec_denoising "${BY_F05[@]}" "${DENOISE[@]}"
