# BERT with adapters, as in the shipped `base`. BERT is its pre-training, so it goes straight to finetune.sh.
MODEL=(
    --arch copy_transformer_bert --max-tokens 560 --max-tokens-valid 2500 --num-workers 0
    --optimizer adam --adam-betas '(0.9, 0.98)' --weight-decay 0.01 --clip-norm 1
    --lr-scheduler polynomial_decay --lr 9e-4 --warmup-updates 80 --max-update 1400
    --save-interval-updates 100
)
DENOISE=("${LEARNER_NOISE[@]}")
FINETUNE=(--edit-weight 1.5 --label-weight 0.5)
# For rebuild.sh: larger sizes, which want a GPU.
SIZES=(--bert-trained-layers 12 --adapter-rank 40 --decoder-layers 2 --coverage --likeness)
# It trains first on mostly noised text, and then on mostly real pairs. Masking keeps BERT good at typos.
NOISED=(
    "${MIXED[@]}" --denoising 1.5 --source-masking 0.08 --dropout 0.1
    --max-tokens 4000 --update-freq 3 --lr 1.3e-3 --end-learning-rate 5e-4 --max-update 1000
)
REAL=(
    "${MIXED[@]}" "${MOSTLY_REAL[@]}" --denoising 0.15 --source-masking 0.04 --dropout 0.1
    --corpus-shares sighan:0.3,tocfl:0.5,flacgec:0.5,lemon:0.5,midu2022:0.4,cctc:0.4
    --max-tokens 5000 --update-freq 2 --lr 6e-4 --warmup-updates 15 --max-update 215
)
# It ends on short sentences broken by the grammar points, and on more correct ones, with no masking.
SHORT=(
    --denoising 0.055 --noise-grammar 0.8 --noise-typos 0.006 --noise-move 0.004 --noise-delete 0
    --noise-insert 0 --noise-replace 0 --noise-shuffle 0 --correct-share 0.3 --max-characters 70 --seed 3
    --corpus-shares "sighan:0.01,tocfl:0.04,lang8:0.1,cged-hsk:0.08,cged-tagged:0.08,cged-tocfl:0.05,yaclc:0.2,\
hsk:0.1,hsk-word-order:0.3,viscgec:0.05,yacsc:0.05,excgec:0.06,flacgec:0.05,lemon:0.1,midu2022:0.06,cctc:0.1,nlpcc2023:0.1"
    --max-tokens 1400 --update-freq 1 --lr 2e-4 --warmup-updates 20 --max-update 400
)
