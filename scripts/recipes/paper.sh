# The paper's size, optimiser, noise and tasks. It wants a GPU and the full Lang-8 set.
# The batch size, the clipping and the limits on epochs are our own choices.
MODEL=(
    --arch copy_transformer --max-tokens 3000 --clip-norm 2 --save-interval-updates 2000
    --optimizer nag --lr 0.002 --momentum 0.99
    --lr-scheduler reduce_lr_on_plateau --lr-shrink 0.5 --stop-min-lr 0.0004
)
LANGUAGE_MODEL=(--max-epoch 10)
DENOISE=(--max-epoch 10 --edit-weight 3)
FINETUNE=(--max-epoch 15 --edit-weight 1.4 --sentence-copying)
