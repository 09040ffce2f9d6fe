# The shipped `small` model. rebuild.sh trains it with two batches an update.
MODEL=(
    --arch copy_transformer_small --max-tokens 2500 --max-tokens-valid 6000 --num-workers 0 --dropout 0
    --optimizer copygec_muon --weight-decay 0.05 --clip-norm 1
    --lr-scheduler polynomial_decay --save-interval-updates 300
)
LANGUAGE_MODEL=(--lr 4e-3 --warmup-updates 60 --max-update 2700)
DENOISE=(
    --lr 4e-3 --end-learning-rate 8e-4 --warmup-updates 60 --max-update 2700 --copy-kept "${LEARNER_NOISE[@]}"
    --noise-delete 0.004 --noise-insert 0.002 --noise-replace 0.003 --noise-word 0.008 --noise-similar 0.1
)
FINETUNE=(
    --lr 1.2e-3 --warmup-updates 30 --max-update 900 --copy-kept --edit-weight 2
    --source-noise 0.5 --correct-share 0.1
)
# For rebuild.sh: the first embeddings, the second round, and a mix of mostly the corpora nearest to NLPCC2018.
VECTORS=(--embeddings-from google-bert/bert-base-chinese)
BIGRAMS=(--bigrams 200000)
DENOISE_AGAIN=(--with-targets --seed 2 --lr 3e-3 --end-learning-rate 3e-4 --max-update 4500)
NEAR=(
    --corpus-shares
    sighan:0.3,tocfl:0.5,hsk:0,cged-tagged:0,hsk-word-order:0,viscgec:0,yacsc:0,excgec:0,flacgec:0,lemon:0,midu2022:0,cctc:0,nlpcc2023:0
)
# Its last two stages add the grammar points and the other corpora.
NOISED=(
    "${MIXED[@]}" --coverage --denoising 3 --noise-mined 1.5 --noise-similar 0.06 --source-noise 0
    --max-tokens 10000 --lr 2.3e-3 --end-learning-rate 5e-4 --warmup-updates 40 --max-update 570
)
REAL=(
    "${MIXED[@]}" "${MOSTLY_REAL[@]}" --denoising 0.08 --source-noise 0.3
    --corpus-shares sighan:0.3,tocfl:0.5,flacgec:0.5,lemon:0.2,midu2022:0.15,cctc:0.15
    --max-tokens 4000 --update-freq 1 --lr 8e-4 --warmup-updates 20 --max-update 700
)
