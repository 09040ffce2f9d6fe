# The shipped `base` model. BERT is its pre-training, so it goes straight to finetune.sh.
MODEL=(
    --arch copy_transformer_bert --max-tokens 560 --max-tokens-valid 2500 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --lr 9e-4 --warmup-updates 80 --max-update 1400
    --save-interval-updates 100
)
DENOISE=("${LEARNER_NOISE[@]}")
FINETUNE=(--edit-weight 1.5 --label-weight 0.5)
# rebuild.sh's mix: mostly the corpora nearest to NLPCC2018, with a few more errors added.
NEAR=(--source-noise 0.2 --correct-share 0.1 --corpus-shares sighan:0.2,tocfl:0.3)
