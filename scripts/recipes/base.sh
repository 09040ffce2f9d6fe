# The shipped `base` model. BERT is its pre-training, so it goes straight to finetune.sh.
MODEL=(
    --arch copy_transformer_bert --max-tokens 700 --max-tokens-valid 2500 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --save-interval-updates 200
)
FINETUNE=(--lr 8e-4 --warmup-updates 60 --max-update 1500 --edit-weight 1.5 --label-weight 0.5 --correct-share 0.15)
DENOISE=(--lr 8e-4 --warmup-updates 60 --max-update 1500 "${LEARNER_NOISE[@]}")
