# Sourced by the other scripts: where things are, their arguments, and one resumable fairseq-train run.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
SAMPLE=$ROOT/scripts/sample
if [ -x "$ROOT/.venv/bin/python" ]; then PATH=$ROOT/.venv/bin:$PATH; fi
export PYTHONPATH=$ROOT${PYTHONPATH:+:$PYTHONPATH}
# glibc hands large freed blocks back to the kernel, and a training step then faults them all in again.
export MALLOC_MMAP_THRESHOLD_=1073741824 MALLOC_TRIM_THRESHOLD_=4294967296
# Huge pages, too, make a step on a CPU faster.
export GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1}
source "$ROOT/scripts/nodes.sh"

fail() {
    echo "copygec: $*" >&2
    exit 2
}

# Splits the arguments into at most $1 leading PATHS and the FLAGS after them, and reads the recipe.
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
    START=$(value_of --init-from ${FLAGS[@]+"${FLAGS[@]}"})
    case $START in
    base | small)
        RECIPE=${RECIPE:-$START}
        START=$ROOT/checkpoints/$START/model.pt
        ;;
    esac
    [ -z "$START" ] || [ -e "$START" ] || fail "$START: No such file or directory"
    if [ ${#PATHS[@]} -eq 0 ]; then RECIPE=${RECIPE:-tiny}; else RECIPE=${RECIPE:-small}; fi
    [ -f "$ROOT/scripts/recipes/$RECIPE.sh" ] || fail "RECIPE=$RECIPE names no file in $ROOT/scripts/recipes"
    source "$ROOT/scripts/recipes/$RECIPE.sh"
    RUNS=runs/$RECIPE
    if [ ${#PATHS[@]} -eq 0 ]; then RUNS=runs/sample-$RECIPE; fi
}

prepare_sample() {
    python -m data_prep "$1" --clean "$SAMPLE/clean.txt" --train "$SAMPLE/train.tsv" \
        --dev "$SAMPLE/dev.tsv" --test "text:$SAMPLE/test.txt" "${@:2}"
}

# Sets DATA to prepared data: the first path if it is a folder, else that file prepared as data_prep's
# option $1, else the sample, with the dictionary of --init-from.
# A run that resumes keeps the data it began with.
find_data() {
    local role=$1
    shift
    if [ -d "$START" ]; then
        set -- "$@" --dictionary "$START/dict.txt"
    elif [ -n "$START" ]; then
        set -- "$@" --dictionary "$(dirname "$START")/dict.txt"
    fi
    [ "${NODES:-1}" = 1 ] || [ -d "${PATHS[0]:-}" ] ||
        fail "several nodes need one folder of prepared data; make it with scripts/prepare_data.sh"
    if [ ${#PATHS[@]} -eq 0 ]; then
        if [ -z "$START" ]; then DATA=runs/sample-data; else DATA=$SAVE_DIR/data; fi
        [ -f "$DATA/manifest.json" ] || prepare_sample "$DATA" "$@"
    elif [ -d "${PATHS[0]}" ]; then
        DATA=${PATHS[0]}
    else
        DATA=$SAVE_DIR/data
        [ -f "${PATHS[0]}" ] || fail "${PATHS[0]}: No such file or directory"
        local begun
        begun=$(cksum <"${PATHS[0]}" |
            python -m copygec.training.resuming "$SAVE_DIR/corpus.cksum" "on another corpus than ${PATHS[0]}") || exit 2
        [ -n "$begun" ] || python -m data_prep "$DATA" "$role" "${PATHS[0]}" "$@"
    fi
    [ -f "$DATA/dict.txt" ] || fail "$DATA: no dict.txt here; make the folder with scripts/prepare_data.sh"
}

# The value that fairseq will take for flag $1 among the other arguments: the last one given.
value_of() {
    local flag=$1 value=
    shift
    while [ $# -gt 0 ]; do
        case $1 in
        "$flag") value=${2:-} ;;
        "$flag"=*) value=${1#*=} ;;
        esac
        shift
    done
    echo "$value"
}

train() {
    node_flags
    local flags=("${MODEL[@]}" ${NODE[@]+"${NODE[@]}"} "$@" ${FLAGS[@]+"${FLAGS[@]}"}) resume
    if [ "$(value_of --lr-scheduler "${flags[@]}")" = polynomial_decay ]; then
        flags=(--total-num-update "$(value_of --max-update "${flags[@]}")" "${flags[@]}")
    fi
    resume=$(python -m copygec.training.resuming "$SAVE_DIR/dict.txt" "with another dictionary than $DATA/dict.txt" \
        <"$DATA/dict.txt") || exit 2
    exec fairseq-train "$DATA" --user-dir "$ROOT/copygec" --save-dir "$SAVE_DIR" \
        --restore-file "${resume:-checkpoint_last.pt}" --keep-interval-updates 2 --keep-last-epochs 2 \
        --log-format simple --log-interval 50 "${flags[@]}"
}

BY_F05=(--criterion copygec_loss --best-checkpoint-metric f05 --maximize-best-checkpoint-metric)
# Mostly learners' own errors, with a little of the paper's uniform noise.
LEARNER_NOISE=(
    --noise-delete 0.01 --noise-insert 0.005 --noise-replace 0.01 --noise-shuffle 0
    --noise-mined 2 --noise-sound 0.015 --noise-word 0.01 --edit-weight 2
)
# For rebuild.sh: every kind of noise but the paper's shuffling, on clean text that is mixed in with the pairs.
MIXED=(
    --noise-grammar 0.6 --noise-mined 0.8 --noise-typos 0.02 --noise-similar 0.02 --noise-move 0.004
    --noise-word 0.003 --noise-sound 0.003 --noise-delete 0.002 --noise-insert 0.0005 --noise-replace 0.001
    --noise-shuffle 0 --correct-share 0.1 --edit-weight 2 --max-characters 100
)
# Where real pairs outnumber that text, it gets more of the errors that they lack.
MOSTLY_REAL=(--noise-grammar 0.75 --noise-mined 0.3 --seed 2)
