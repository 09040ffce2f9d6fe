"""How often each two characters are neighbours, in correct text and in jieba's words."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from copygec.network.dictionary import CharacterDictionary
from copygec.text.words import tokenizer

# Training text is also the text counted. If pairs seen once were listed, the model would never meet a correct
# pair that isn't, and would take any new one for an error.
_LEAST_COUNT = 4
# jieba's counts come from about ten times as much text as the public corpora hold.
_JIEBA_DISCOUNT = 10


def count_bigrams(
    sentences: Iterable[str], dictionary: CharacterDictionary
) -> dict[tuple[int, int], tuple[int, int, int]]:
    """By pair of ids, commonest first: its count in `sentences`, as a word, and inside longer words.

    The end mark stands for both ends of a sentence.
    """
    ids = dictionary.indices | {"\n": dictionary.eos()}
    seen = Counter(pair for sentence in sentences for pair in pairwise(f"\n{sentence}\n"))
    in_text = Counter({pair: count for pair, count in seen.items() if count >= _LEAST_COUNT})
    as_word: Counter[tuple[str, str]] = Counter()
    inside: Counter[tuple[str, str]] = Counter()
    for word, count in tokenizer().FREQ.items():
        if count:  # The others are only prefixes of words.
            for pair in pairwise(word):
                (as_word if len(word) == 2 else inside)[pair] += count
    ranked = sorted(
        (pair for pair in in_text | as_word | inside if pair[0] in ids and pair[1] in ids),
        key=lambda pair: -in_text[pair] * _JIEBA_DISCOUNT - as_word[pair] - inside[pair],
    )
    return {(ids[a], ids[b]): (in_text[a, b], as_word[a, b], inside[a, b]) for a, b in ranked}
