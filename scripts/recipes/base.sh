# The shipped `base` model. BERT is its pre-training, so it goes straight to finetune.sh, twice.
MODEL=(
    --arch copy_transformer_bert --max-tokens 700 --max-tokens-valid 2500 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --lr 9e-4 --warmup-updates 100 --max-update 2200
    --save-interval-updates 200
)
DENOISE=("${LEARNER_NOISE[@]}")
FINETUNE=(--edit-weight 1.5 --label-weight 0.5)
# rebuild.sh's two stages. First every corpus, with more errors added.
BROAD=(--end-learning-rate 3.52e-4 --source-noise 0.4 --correct-share 0.1 --corpus-shares sighan:0.5,tocfl:0.8)
# Then mostly the corpora nearest to NLPCC2018, as they are.
NEAR=(--lr 4e-4 --warmup-updates 50 --max-update 1000 --correct-share 0.15 --corpus-shares sighan:0.1,tocfl:0.2)
