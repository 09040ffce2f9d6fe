"""A real server on a loopback port, around a corrector whose search follows a script."""

import re
import threading
from contextlib import ExitStack, contextmanager
from io import BytesIO

import docx
import pytest
import requests

from copygec.correction.assessment import unjudged
from copygec.correction.corrector import Corrector
from copygec.correction.search.hypothesis import Hypothesis
from copygec.server.app import create_app
from copygec.server.listening import create_server, listen, url_of
from copygec.text.edits import Hint

HINTS = re.compile("帮忙|参观")
FIXES = {"高心": "高兴", "了了": "了", "一书": "一本书", "饭吃": "吃饭", "学系": "学习", "知到": "知道"}


class ScriptedSearch:
    """It makes the `FIXES`, fails on 炸, and waits while `free` is clear."""

    def __init__(self):
        self.batches = []
        self.entered = threading.Event()
        self.free = threading.Event()
        self.free.set()

    def __call__(self, sentences):
        self.batches.append(sentences)
        self.entered.set()
        assert self.free.wait(30)
        hypotheses = []
        for sentence in sentences:
            if "炸" in sentence:
                raise RuntimeError(f"cannot read {sentence}")
            for wrong, right in FIXES.items():
                sentence = sentence.replace(wrong, right)
            hypotheses.append(Hypothesis(sentence, [0.9] * (len(sentence) + 1)))
        return hypotheses


class AnyCharacter:
    def __contains__(self, character):
        return True


def corrector_of(search):
    def assess(sentences):
        return [
            found._replace(hints=[Hint(*word.span(), word[0], 0.7) for word in HINTS.finditer(sentence)])
            for sentence, found in zip(sentences, unjudged(search)(sentences), strict=True)
        ]

    return Corrector(assess, AnyCharacter(), 0.5)


@contextmanager
def serving(corrector, *options, **named):
    server = create_server(create_app(corrector, *options, **named))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = url_of(listener)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join(30)


@pytest.fixture
def search():
    return ScriptedSearch()


@pytest.fixture
def corrector(search):
    return corrector_of(search)


@pytest.fixture
def serve(corrector, search):
    """Starts a server of the test's own, on `search`, and gives its address."""
    with ExitStack() as stack:
        yield lambda *options, **named: stack.enter_context(serving(corrector, *options, **named))
        search.free.set()


@pytest.fixture(scope="module")
def url():
    with serving(corrector_of(ScriptedSearch())) as address:
        yield address


@pytest.fixture
def check(url):
    return lambda **form: requests.post(f"{url}/v2/check", {"language": "zh-CN", **form}, timeout=30)


@pytest.fixture(scope="session")
def word_file():
    """Makes a .docx file's bytes from its paragraphs."""

    def make(*paragraphs):
        document, buffer = docx.Document(), BytesIO()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(buffer)
        return buffer.getvalue()

    return make


@pytest.fixture(scope="session")
def tracked():
    """Reads a .docx file's paragraphs, with [-deleted], [+inserted] and [=highlighted], and its comments."""

    def marked(text):
        sign = {"del": "-", "ins": "+"}.get(text.getparent().getparent().tag.partition("}")[2])
        if text.getparent().xpath("w:rPr/w:highlight"):
            sign = "="
        return f"[{sign}{text.text}]" if sign else text.text

    def read(data):
        document = docx.Document(BytesIO(data))
        texts = [paragraph._p.xpath(".//w:t | .//w:delText") for paragraph in document.paragraphs]
        return ["".join(map(marked, some)) for some in texts], [comment.text for comment in document.comments]

    return read


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
