#!/usr/bin/env bash
# Train on learners' pairs, and keep the checkpoint with the best F0.5 on dev.
#
#   [RECIPE=tiny|small|small-adam|base|paper] bash scripts/finetune.sh [PAIRS [SAVE_DIR]] [--init-from CHECKPOINT] [fairseq flags]
#
# PAIRS is a file of source, tab, target, or a folder of prepared data. Without it, the bundled sample is
# used, starting from the sample's denoiser if pretrain_dae.sh has made one.
# CHECKPOINT may also be base or small, which chooses that model's recipe too.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
SAVE_DIR=${PATHS[1]:-$RUNS/finetuned}
if [ ${#PATHS[@]} -eq 0 ] && [ -z "$START" ] && [ -f "$RUNS/dae/checkpoint_last.pt" ]; then
    FINETUNE+=(--init-from "$RUNS/dae/checkpoint_last.pt")
fi
find_data --train
train --task copygec_correction "${BY_F05[@]}" "${FINETUNE[@]}"
