"""The copy Transformer and BERT, as torch modules."""
