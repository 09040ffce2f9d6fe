"""The attentional baseline and Seq2Tree, with the parsing task."""
