#!/usr/bin/env bash
# Pre-train the decoder and the embeddings as a language model.
#
#   [RECIPE=tiny|small|paper|FILE] bash scripts/pretrain_decoder.sh [CLEAN_TEXT [SAVE_DIR]] [fairseq flags]
#
# CLEAN_TEXT is a file of sentences or a folder of prepared data; without it, the bundled sample.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
exec python "$ROOT/scripts/stage.py" copygec_lm "$@"
