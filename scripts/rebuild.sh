#!/usr/bin/env bash
# Rebuild a shipped model from the public corpora, into runs/NAME/model. Run it again to resume.
#
#   bash scripts/rebuild.sh small|base CORPORA [fairseq flags]
#
# docs/data.md gives the layout of CORPORA. On a GPU, add --fp16 --num-workers 5. With the full Lang-8 set,
# raise --max-update too.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
[[ ${#PATHS[@]} -eq 2 && ${PATHS[0]} =~ ^(small|base)$ ]] || fail "expected small or base, then a folder of corpora"
OUT=runs/${PATHS[0]}
export RECIPE=${PATHS[0]}
source "$ROOT/scripts/recipes/$RECIPE.sh"
[ -d "${PATHS[1]}" ] || fail "${PATHS[1]}: No such directory"
wanted="$(cd "${PATHS[1]}" && find -L . -type f -exec cksum {} + | sort | cksum) ${FLAGS[*]:-}"
if [ ! -f "$OUT/inputs" ]; then
    mkdir -p "$OUT"
    PYTHONUTF8=1 python -m copygec.grammar.drills >"$OUT/drills.txt"
    # The shipped models share a dictionary, so that they make an ensemble.
    bash "$ROOT/scripts/prepare_data.sh" "$OUT/data" --corpora "${PATHS[1]}" --clean "$OUT/drills.txt" \
        --test "text:$ROOT/benchmarks/textbook.tsv" --dictionary "$ROOT/checkpoints/$RECIPE/dict.txt"
    echo "$wanted" >"$OUT/inputs"
fi
[ "$wanted" = "$(cat "$OUT/inputs")" ] || fail "$OUT holds a run with other corpora or flags; move it away first"

# The rate decays, so the last checkpoint is taken, and validation would only cost time.
# Two batches an update, unless a stage says otherwise, equal the two processes that trained `small`.
SHIPPED=(--disable-validation --update-freq 2)

# Runs script $1 into folder $2, from the weights of the stage before.
stage() {
    [ -f "$OUT/$2/done" ] || bash "$ROOT/scripts/$1" "$FOLDER" "$OUT/$2" "${SHIPPED[@]}" "${@:3}" \
        ${LAST:+--init-from "$LAST/checkpoint_last.pt"} ${FLAGS[@]+"${FLAGS[@]}"}
    LAST=$OUT/$2
    touch "$LAST/done"
}

LAST= FOLDER=$OUT/data
if [ "$RECIPE" = base ]; then
    stage finetune.sh noised "${SIZES[@]}" "${NOISED[@]}"
    stage finetune.sh real "${REAL[@]}"
    FOLDER=$OUT/short-data
    python "$ROOT/scripts/short_sentences.py" "$OUT/data" "$OUT/drills.txt" "$FOLDER"
    stage finetune.sh short "${SHORT[@]}"
    # The last stage makes fewer false alarms but finds fewer of the learners' errors; the mean keeps most of both.
    LAST=$OUT/mean.pt
    python -m copygec average -o "$LAST" "$OUT"/{short,real}/checkpoint_last.pt
    CAP=0.08
else
    stage pretrain_dae.sh dae "${VECTORS[@]}"
    stage finetune.sh near "${NEAR[@]}"
    stage pretrain_dae.sh bigrams "${BIGRAMS[@]}" "${DENOISE_AGAIN[@]}"
    stage finetune.sh bigrams-near "${NEAR[@]}"
    stage finetune.sh noised "${NOISED[@]}"
    stage finetune.sh real "${REAL[@]}"
    CAP=0.1
fi
python -m copygec export "$LAST" "$OUT/data/dev.tsv" "$OUT/model" --most-changed "$CAP"
