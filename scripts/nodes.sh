# Sourced by common.sh: fairseq's flags for one node of a data-parallel run, from NODES, NODE_RANK and ADDRESS.
# A node is a machine with all its GPUs, or else one CPU process.
node_flags() {
    NODE=()
    [ "${NODES:-1}" != 1 ] || return 0
    [[ $NODES =~ ^[1-9][0-9]*$ && ${NODE_RANK:-} =~ ^(0|[1-9][0-9]*)$ && $NODE_RANK -lt $NODES ]] ||
        fail "NODES must be a number, and NODE_RANK a number from 0 to NODES - 1"
    [[ ${ADDRESS:-} =~ ^.+:[0-9]+$ ]] || fail "ADDRESS must be node 0's host and a free port, as HOST:PORT"
    local gpus=0
    [[ " ${FLAGS[*]:-} " == *" --cpu "* ]] || gpus=$(python -c 'import torch; print(torch.cuda.device_count())')
    if [ "$gpus" = 0 ]; then
        NODE=(--cpu --distributed-backend gloo --distributed-no-spawn --ddp-backend legacy_ddp)
        gpus=1
    fi
    NODE+=(
        --distributed-world-size $((NODES * gpus)) --distributed-rank $((NODE_RANK * gpus))
        --distributed-init-method "tcp://$ADDRESS"
    )
}
