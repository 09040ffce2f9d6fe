# A trial that takes seconds; the default on the bundled sample. Its model is of no use.
MODEL=(
    --arch copy_transformer_tiny --max-tokens 300 --num-workers 0 --optimizer adam --lr 2e-3 --max-update 60
    --validate-interval 5 --save-interval 5
)
LANGUAGE_MODEL=()
DENOISE=(--edit-weight 3)
FINETUNE=(--edit-weight 1.5)
