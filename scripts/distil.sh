#!/usr/bin/env bash
# Make training data from a teacher's corrections of learners' sources and of noised clean text.
#
#   [EVERY=N] bash scripts/distil.sh [DATA [OUT_DIR]] [flags of copygec correct, such as --model]
#
# DATA is prepared data; without it, the bundled sample. Train the student on OUT_DIR/data with finetune.sh.
# EVERY=N takes only every Nth clean sentence.
# A run that is killed goes on from the last 5,000 sentences, so give a retrained teacher a new OUT_DIR.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
SAVE_DIR=${PATHS[1]:-$RUNS/distilled}
[ ${#PATHS[@]} -eq 0 ] || [ -d "${PATHS[0]}" ] || fail "${PATHS[0]}: not a folder of prepared data"
[[ ${EVERY:=1} =~ ^[1-9][0-9]*$ ]] || fail "EVERY must be a whole number, 1 or more"
find_data --train
WORK=$SAVE_DIR/parts-$({ cat "$DATA"/{train.tsv,clean.txt}; echo "$EVERY ${FLAGS[*]:-}"; } | cksum | cut -d' ' -f1)
mkdir -p "$WORK"
{
    cat "$DATA/train.tsv"
    python -m copygec noise "$DATA" --noise-{delete,insert,replace,shuffle}=0 --noise-mined 1 --noise-sound 0.01 |
        awk -v every="$EVERY" 'NR % every == 0'
} | cut -f1 | split -l 5000 -a 4 - "$WORK/part"
for part in "$WORK"/part????; do
    [ -f "$part.out" ] || python -m copygec correct "$part" --encoding utf-8 -o "$part.out" ${FLAGS[@]+"${FLAGS[@]}"}
    paste "$part" "$part.out"
done >"$SAVE_DIR/teacher.tsv"
python -m data_prep "$SAVE_DIR/data" --train "$SAVE_DIR/teacher.tsv" --dev "$DATA/dev.tsv" --dictionary "$DATA/dict.txt"
