#!/usr/bin/env bash
# Train on learners' pairs, and keep the checkpoint with the best F0.5 on dev.
#
#   [RECIPE=tiny|small|base|paper|FILE] bash scripts/finetune.sh [PAIRS [SAVE_DIR]] [--init-from CHECKPOINT] [fairseq flags]
#
# PAIRS is a file of source, tab, target, or a folder of prepared data. Without it, the bundled sample is
# used, starting from the sample's denoiser if pretrain_dae.sh has made one.
# CHECKPOINT may also be base or small, which chooses that model's recipe too.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
exec python "$ROOT/scripts/stage.py" copygec_correction "$@"
