# The `small` architecture, trained with Adam. It learns more slowly than the shipped recipe.
MODEL=(
    --arch copy_transformer_small --max-tokens 1500 --max-tokens-valid 6000 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --save-interval-updates 500
)
LANGUAGE_MODEL=(--lr 2e-3 --warmup-updates 200 --max-update 5000 --dropout 0)
DENOISE=(
    --lr 2.5e-3 --end-learning-rate 5e-4 --warmup-updates 200 --max-update 3600 --dropout 0 "${LEARNER_NOISE[@]}"
)
FINETUNE=(
    --lr 1.2e-3 --warmup-updates 100 --max-update 4000 --dropout 0 --edit-weight 1.5
    --source-noise 0.5 --correct-share 0.2
)
