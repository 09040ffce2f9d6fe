"""MaxMatch, the score of NLPCC2018."""
