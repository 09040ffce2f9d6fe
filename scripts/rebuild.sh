#!/usr/bin/env bash
# Rebuild a shipped model from the public corpora, into runs/NAME/model. Run it again to resume.
#
#   bash scripts/rebuild.sh small|base CORPORA [fairseq flags]
#
# docs/data.md gives the layout of CORPORA. With the full Lang-8 set, raise --max-update.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
[[ ${#PATHS[@]} -eq 2 && ${PATHS[0]} =~ ^(small|base)$ ]] || fail "expected small or base, then a folder of corpora"
[ -d "${PATHS[1]}" ] || fail "${PATHS[1]}: No such directory"
NAME=${PATHS[0]} OUT=runs/${PATHS[0]}
corpora=$(cd "${PATHS[1]}" && find -L . -type f -exec cksum {} + | sort | cksum)
if [[ $(cat "$OUT/inputs" 2>/dev/null) != "$corpora "* ]]; then
    mkdir -p "$OUT"
    PYTHONUTF8=1 python -m copygec.grammar.drills >"$OUT/drills.txt"
    # The shipped models share a dictionary, so that they make an ensemble.
    bash "$ROOT/scripts/prepare_data.sh" "$OUT/data" --corpora "${PATHS[1]}" --clean "$OUT/drills.txt" \
        --test "text:$ROOT/benchmarks/textbook.tsv" --dictionary "$ROOT/checkpoints/$NAME/dict.txt"
    echo "$corpora " >"$OUT/inputs"
fi
exec python -m copygec train "$NAME" "$OUT/data" -o "$OUT" -- ${FLAGS[@]+"${FLAGS[@]}"}
