#!/usr/bin/env bash
# Read corpora, clean them, remove what overlaps a dev or test set, and write prepared data.
#
#   bash scripts/prepare_data.sh [OUT_DIR] [--corpora DIR] [--train PAIRS] [--clean TEXT] ...
#
# With no corpus, it prepares the bundled sample. `python -m data_prep --help` lists every option.
source "$(dirname "$0")/common.sh"
read_arguments 1 "$@"
case " $* " in
*" --corpora"* | *" --train"* | *" --clean"*) exec python -m data_prep "${PATHS[0]:-runs/data}" "${FLAGS[@]}" ;;
*) prepare_sample "${PATHS[0]:-runs/sample-data}" ${FLAGS[@]+"${FLAGS[@]}"} ;;
esac
