from random import Random

from copygec.text.words import cut, tokenizer

PARTS = "研究/生命/起源/的/结合/成分/子/和尚/未/长江/市长/龘/鿕/鿖/㐀/T/恤/C++/3.5%/a/😀/，/ /\r/\n"


def test_the_words_are_jiebas_own(root):
    rng = Random(0)
    texts = ["".join(rng.choices(PARTS.split("/"), k=rng.randrange(12))) for _ in range(2000)]
    texts += (root / "copygec/training/finetuning/text.txt").read_text("utf-8").splitlines()
    for text in texts:
        assert cut(text) == list(tokenizer().cut(text, HMM=False))
