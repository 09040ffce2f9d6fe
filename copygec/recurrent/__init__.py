"""The networks behind `attention_rnn` and `seq2tree`. They are imported only when one of those is built."""
