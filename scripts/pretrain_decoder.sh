#!/usr/bin/env bash
# Pre-train the decoder and the embeddings as a language model.
#
#   [RECIPE=tiny|small|paper] bash scripts/pretrain_decoder.sh [CLEAN_TEXT [SAVE_DIR]] [fairseq flags]
#
# CLEAN_TEXT is a file of sentences or a folder of prepared data; without it, the bundled sample.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
[ "$RECIPE" != base ] || fail "base generates through BERT, so it has no decoder to pre-train"
SAVE_DIR=${PATHS[1]:-$RUNS/decoder}
find_data --clean
train --task copygec_lm --criterion cross_entropy "${LANGUAGE_MODEL[@]}"
