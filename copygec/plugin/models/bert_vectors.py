"""Starting a model's own embeddings from a BERT's, which know the characters that its corpus lacks."""

import torch
import torch.nn.functional as F
from fairseq.data import Dictionary
from torch import nn

from copygec.errors import InputError
from copygec.network.bert_files import BertFiles


@torch.no_grad()
def start_embeddings(embedding: nn.Module, dictionary: Dictionary, bert: str) -> None:
    """Each character gets its BERT vector's principal components, at unit length."""
    if not isinstance(embedding, nn.Embedding):
        raise InputError("--embeddings-from needs a model that trains its own embeddings")
    files = BertFiles(bert)
    ids = files.ids_for(dictionary)[: embedding.num_embeddings]
    is_known = (ids != files.vocabulary["[UNK]"]) & (torch.arange(len(ids)) >= dictionary.nspecial)
    vectors = files["embeddings.word_embeddings.weight"][ids[is_known]]
    if embedding.embedding_dim > vectors.size(1):
        raise InputError(f"its vectors of {vectors.size(1)} are narrower than the model's embeddings", bert)
    vectors = F.normalize(vectors - vectors.mean(0))
    axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -embedding.embedding_dim :]
    embedding.weight[is_known] = F.normalize(vectors @ axes)
