# The shipped `base` model. BERT is its pre-training, so it goes straight to finetune.sh.
MODEL=(
    --arch copy_transformer_bert --max-tokens 700 --max-tokens-valid 2500 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --lr 8e-4 --warmup-updates 60 --max-update 1700
    --save-interval-updates 500
)
DENOISE=("${LEARNER_NOISE[@]}")
# Taiwan's usage, and spelling slips alone, are furthest from the essays that it is meant for.
FINETUNE=(
    --edit-weight 1.5 --label-weight 0.5 --correct-share 0.15 --corpus-shares tocfl:0.4,cged-tocfl:0.4,sighan:0.3
)
