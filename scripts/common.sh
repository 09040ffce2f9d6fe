# Sourced by the other scripts: where things are, and their arguments.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
SAMPLE=$ROOT/scripts/sample
if [ -x "$ROOT/.venv/bin/python" ]; then PATH=$ROOT/.venv/bin:$PATH; fi
export PYTHONPATH=$ROOT${PYTHONPATH:+:$PYTHONPATH}

fail() {
    echo "copygec: $*" >&2
    exit 2
}

# Splits the arguments into at most $1 leading PATHS and the FLAGS after them.
read_arguments() {
    local most=$1
    shift
    PATHS=()
    while [ $# -gt 0 ] && [[ $1 != -* ]]; do
        PATHS+=("$1")
        shift
    done
    FLAGS=("$@")
    if [[ ${1:-} == -h || ${1:-} == --help ]]; then
        sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
        exit 0
    fi
    [ ${#PATHS[@]} -le "$most" ] || fail "expected at most $most paths before the flags; see --help"
}

prepare_sample() {
    python -m data_prep "$1" --clean "$SAMPLE/clean.txt" --train "$SAMPLE/train.tsv" \
        --dev "$SAMPLE/dev.tsv" --test "text:$SAMPLE/test.txt" "${@:2}"
}
