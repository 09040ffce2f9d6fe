#!/usr/bin/env bash
# Train and score Chinese-to-English models on Tatoeba's pairs. Run it again to resume.
#
#   bash scripts/translate.sh CMN_TXT [OUT_DIR] [flags of copygec experiment, such as --set hours=1]
#
# CMN_TXT has lines of English, tab, Chinese.
source "$(dirname "$0")/common.sh"
read_arguments 2 "$@"
[ ${#PATHS[@]} -gt 0 ] || fail "expected Tatoeba's cmn.txt; see --help"
OUT=${PATHS[1]:-runs/translation}
python -m data_prep.translation "${PATHS[0]}" "$OUT/data"
exec python -m copygec experiment "$ROOT/scripts/experiments/translation.toml" --set "data=$OUT/data" -o "$OUT" \
    ${FLAGS[@]+"${FLAGS[@]}"}
