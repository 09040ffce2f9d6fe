#!/usr/bin/env bash
# Correct the sources of an M2 file with fairseq's beam search, and score the output by MaxMatch.
#
#   bash scripts/generate.sh [MODEL [GOLD_M2 [OUT_DIR]]] [fairseq flags]
#
# MODEL is a checkpoint, or a.pt:b.pt for an ensemble. The defaults are the
# shipped `small` and the bundled sample. A run that is killed goes on from the last 200 sentences.
source "$(dirname "$0")/common.sh"
read_arguments 3 "$@"
CHECKPOINTS=${PATHS[0]:-$ROOT/checkpoints/small/model.pt}
GOLD=${PATHS[1]:-$SAMPLE/test.m2}
OUT=${PATHS[2]:-runs/generated}
IFS=: read -ra FILES <<<"$CHECKPOINTS:$GOLD"
for file in "${FILES[@]}"; do [ -f "$file" ] || fail "$file: No such file"; done

# Parts are kept under a sum of all that decides them, so a changed model or flag starts afresh.
WORK=$OUT/parts-$({ cat "${FILES[@]}"; echo "${FLAGS[*]:-}"; } | cksum | cut -d' ' -f1)
mkdir -p "$WORK"
python "$ROOT/scripts/m2_sources.py" "$GOLD" "$WORK" 200
PARTS=("$WORK"/part*.txt)
for part in "${PARTS[@]}"; do
    echo "$(basename "$part" .txt) of ${#PARTS[@]}" >&2
    [ ! -f "${part%.txt}.out" ] || continue
    fairseq-generate "$WORK" --user-dir "$ROOT/copygec" --task copygec_correction --path "$CHECKPOINTS" \
        --gen-subset "$(basename "$part" .txt)" --beam 12 --max-len-a 1.5 --max-len-b 10 --max-tokens 1000 \
        --num-workers 0 ${FLAGS[@]+"${FLAGS[@]}"} >"$WORK/log" 2>"$WORK/errors" ||
        { tail -n 1 "$WORK/errors" >&2 && exit 2; }
    grep -a '^D-' "$WORK/log" | LC_ALL=C sort -s -u -t- -k2,2n | cut -f3- >"$WORK/partial"
    mv "$WORK/partial" "${part%.txt}.out"
done
cat "$WORK"/part*.out >"$OUT/output.txt"
echo "The corrections are in $OUT/output.txt" >&2
python -m copygec.m2score --raw "$OUT/output.txt" "$GOLD"
