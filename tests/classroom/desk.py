"""Writing essays, reviewing their copies as Word would, and reading what the command leaves."""

import csv
from contextlib import contextmanager
from pathlib import Path

import docx
from docx.oxml.ns import qn
from lxml import etree, html

from copygec.text.table import read_pairs


def write(name, text="我不知到。", encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if name.endswith((".docx", ".docm")):
        document = docx.Document()
        for line in text.split("\n"):
            document.add_paragraph(line)
        document.save(name)
    else:
        Path(name).write_bytes(text.encode(encoding))


class Teacher:
    def __init__(self, document):
        self.document, self._body = document, document.element.body

    def accept(self, deleted, inserted):
        self._settle("w:del", deleted, keep=False)
        self._settle("w:ins", inserted, keep=True)

    def reject(self, deleted, inserted):
        self._settle("w:del", deleted, keep=True)
        self._settle("w:ins", inserted, keep=False)

    def retype(self, old, new):
        text = next(text for text in self._body.iter(qn("w:t")) if old in text.text)
        text.text = text.text.replace(old, new, 1)

    def delete_comment(self, number):
        comment = self.document.comments._comments_elm[number]
        for anchor in self._body.xpath(f"//*[contains(name(), 'comment')][@w:id={comment.get(qn('w:id'))}]"):
            anchor.getparent().remove(anchor)
        comment.getparent().remove(comment)

    def _settle(self, tag, text, keep):
        if not text:
            return
        change = next(each for each in self._body.iter(qn(tag)) if each.xpath("string()") == text)
        for run in list(change) if keep else []:
            change.addprevious(run)
            for deleted in run.findall(qn("w:delText")):
                etree.SubElement(run, qn("w:t")).text = deleted.text
                run.remove(deleted)
        change.getparent().remove(change)


@contextmanager
def reviewing(name):
    document = docx.Document(name)
    yield Teacher(document)
    document.save(name)


def copies(folder="marked"):
    names = {path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file()}
    assert names >= {"summary.html", "summary.csv", "exercises.html"}
    return names - {"summary.html", "summary.csv", "exercises.html", "reviewed.tsv"}


def table():
    """Each essay's row, by the last word of each heading."""
    assert Path("marked/summary.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    headings, *rows = csv.reader(Path("marked/summary.csv").read_text("utf-8-sig").splitlines())
    return {row[0]: dict(zip((each.split()[-1] for each in headings), row, strict=True)) for row in rows}


def decisions(name):
    return [table()[name][column] for column in ("Accepted", "Pending", "Rejected", "Added")]


def pairs():
    """As fine-tuning reads them."""
    return [(record.source, *record.references) for record in read_pairs("marked/reviewed.tsv")]


def page(name="marked/summary.html"):
    return html.fromstring(Path(name).read_text("utf-8"))


def texts(element, path):
    return [" ".join(each.text_content().split()) for each in element.xpath(path)]


def comments(name):
    return [comment.text for comment in docx.Document(name).comments]
