"""The folder of marked copies: which of them are an essay's, which are reviews, and what may be replaced."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from copygec.classroom.gathering import Essay
from copygec.classroom.ledger import PAGE, PAIRS, SUMMARIES, Entry, digest, read_ledger, with_ledger
from copygec.classroom.review.decisions import Review, holds, prose, review
from copygec.classroom.review.given import Suggest, given_in, marks_from
from copygec.classroom.review.misfiled import misfiled
from copygec.classroom.review.returned import Returned, read_copy
from copygec.correction.record import Correction
from copygec.documents.backup import fingerprint, write_with_backup
from copygec.documents.document import Document
from copygec.documents.formats import format_of
from copygec.documents.word.marks import AUTHOR
from copygec.errors import InputError, Message, joined
from copygec.text.files import write_file

_LEFT_OUT = Message("it is kept, and left out of the summary", "这个文件已保留，但没有计入小结")
_CHANGED = Message("its essay has changed since it was marked", "批改以后，原作文又有改动")
_UNLIKE = Message("it doesn't hold the text of its essay", "它的内容和原作文对不上")
_MISFILED = Message(
    "not read; to count it as a review, save it under the name and in the format of its marked copy",
    "没有读取；如果这是审阅稿，请用批改稿原来的文件名和格式保存",
)
_STRAY = Message(
    "kept from an earlier run; its essay has gone, or wasn't marked this time",
    "以前批改的文件，已保留；它的原作文不在了，或者这次没有批改",
)


class MarkedFolder:
    """`kept` gives the cause for each earlier copy that stays and isn't counted. `say` gets other news."""

    def __init__(self, path: Path, essays: Sequence[Essay], say: Callable[[Path, str], None]) -> None:
        self.path, self._essays, self._say = path, essays, say
        self.ledger = read_ledger(path)
        self.kept: dict[str, Message] = {}
        self.only_saved: set[str] = set()
        self._has_summary = bool(self.ledger)
        self._reserved = {name.casefold() for name in (*SUMMARIES, *(essay.copy for essay in essays))}
        self._claimed: set[str] = set(SUMMARIES)
        self._reviews: set[str] = set()
        self._read: set[str] = set()
        # A copy is known by its essay's path. If no essay has that path now, it is known by the essay's text,
        # and if it was written before either was recorded, by its name.
        paths = {_path_digest(essay) for essay in essays}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name, entry in self.ledger.items():
            self._by_key[entry.path if entry.path in paths else entry.text or _stem(name)].append(name)

    def find_review(self, essay: Essay, document: Document, suggest: Suggest) -> tuple[str, Review] | None:
        """The essay's latest reviewed copy. `suggest` is asked for the answers that a copy hid."""
        names = [name for name in self._copies(essay, document) if (self.path / name).is_file()]
        self._claimed.update(names)
        reviews = {
            name: copy
            for name in names
            if _can_come_back(name, essay) and (copy := self._reviewed(name, document))
        }
        if not reviews:
            return None
        self._reviews.update(reviews)
        name = max(reviews, key=lambda name: (self.path / name).stat().st_mtime_ns)
        self._read.add(name)
        self._say(self.path / name, "left as it is, and read as the teacher's review")
        entry = self.ledger.setdefault(name, Entry(fingerprint=""))
        entry.path, entry.text = _path_digest(essay), _text_digest(document)
        return name, review(document, reviews[name], marks_from(entry.given, prose(document), suggest))

    def hides_answers(self, name: str) -> bool:
        given = self.ledger[name].given
        return given is not None and not given.changes

    def put(
        self, essay: Essay, document: Document, data: bytes, corrections: list[Correction], is_practice: bool
    ) -> str:
        """Write a copy, and return its name. It has a number if a file that stays has the usual one."""
        own = self._copies(essay, document)
        name = next(name for name in _names(essay.copy) if self._is_free(name, essay, own))
        if name not in own and name != essay.copy:
            self._say(self.path / essay.copy, f"kept as it is, so the copy of {essay.name} is {name}")
        entry, text = self.ledger.get(name), _text_digest(document)
        is_same = not entry or entry.text == text or holds(self._text_of(name), prose(document))
        self.write(name, data, keep=not is_same)
        self._claimed.add(name)
        entry = self.ledger[name]
        entry.path, entry.text = _path_digest(essay), text
        if _can_come_back(name, essay):
            entry.given = given_in(prose(document), corrections, is_practice)
            with suppress(InputError):  # A short text's encoding can't always be told.
                entry.gist = read_copy(data, name).gist
        return name

    def write(self, name: str, data: bytes, keep: bool = False) -> None:
        """A file that has been edited is first backed up, as any is with `keep`."""
        path, new = self.path / name, fingerprint(data)
        earlier = self.ledger[name].fingerprint if name in self.ledger else None
        if earlier == new and path.is_file() and path.stat().st_size:
            if name not in self.only_saved and fingerprint(path.read_bytes()) != earlier:
                self._say(path, "left as it is, since it has been edited and there is nothing new for it")
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        if backup := write_with_backup(path, data, None if keep else earlier):
            self._say(path, f"the earlier file is kept as {backup}")
        self.ledger[name] = Entry(fingerprint=new)
        self.only_saved.discard(name)

    def write_pairs(self, data: bytes) -> None:
        """The earlier pairs are backed up if some came from a review that wasn't read this time."""
        is_short = any(entry.has_pairs and name not in self._read for name, entry in self.ledger.items())
        if data:
            self.write(PAIRS, data, keep=is_short)
        elif PAIRS in self.ledger:
            self.write(PAIRS, b"", keep=is_short)
            (self.path / PAIRS).unlink()
            del self.ledger[PAIRS]
        for name, entry in self.ledger.items():
            entry.has_pairs = name in self._read

    def note_strays(self) -> None:
        """Once every essay has been marked."""
        self.ledger = {
            name: entry
            for name, entry in self.ledger.items()
            if name in SUMMARIES or (self.path / name).is_file()
        }
        self.kept |= {name: _STRAY for name in self.ledger if name not in self._claimed}
        self.kept |= dict.fromkeys(misfiled(self.path, self.ledger, self._essays), _MISFILED)

    def write_page(self, page: bytes) -> None:
        if self._has_summary:
            write_file(self.path / PAGE, page)
        else:
            self.write(PAGE, page)

    def save_ledger(self) -> None:
        """For a run that is cut short. The next would otherwise take the new copies for reviews."""
        if self.ledger:
            page = (self.path / PAGE).read_text("utf-8") if self._has_summary else ""
            self.write_page(with_ledger(page, self.ledger).encode())

    def _copies(self, essay: Essay, document: Document) -> list[str]:
        guessed = chain(self._by_key[_text_digest(document)], self._by_key[_stem(essay.copy)])
        return [
            *self._by_key[_path_digest(essay)],
            *(name for name in guessed if name == essay.copy or name.casefold() not in self._reserved),
            *([] if essay.copy in self.ledger else [essay.copy]),
        ]

    def _is_free(self, name: str, essay: Essay, own: list[str]) -> bool:
        if name != essay.copy and name.casefold() in self._reserved:
            return False
        if name in own:
            return name not in self.kept and name not in self._reviews
        return not (self.path / name).exists()

    def _reviewed(self, name: str, document: Document) -> Returned | None:
        entry, essay = self.ledger.get(name), prose(document)
        try:
            data = (self.path / name).read_bytes()
            if not data or (entry and fingerprint(data) == entry.fingerprint):
                return None
            copy = read_copy(data, name)
        except (InputError, OSError) as error:
            cause = (error if isinstance(error, InputError) else InputError.of(error)).cause
        else:
            is_alike = holds(copy.settled, essay) or holds(copy.final, essay)
            if not entry:  # The summary has been deleted, so only the copy can show a teacher's hand.
                return copy if is_alike and copy.authors - {AUTHOR} else None
            if copy.gist == entry.gist:
                self.only_saved.add(name)
                return None
            has_changed = entry.text not in ("", _text_digest(document))
            if is_alike and not has_changed:
                return copy
            cause = _CHANGED if has_changed else _UNLIKE
        if entry:
            self.kept[name] = joined([cause, _LEFT_OUT])
        return None

    def _text_of(self, name: str) -> str:
        with suppress(InputError, OSError):
            return read_copy((self.path / name).read_bytes(), name).settled
        return ""


def _can_come_back(name: str, essay: Essay) -> bool:
    """Whether a copy is one that a teacher edits, and no report."""
    return format_of(name).tracks_changes or Path(name).suffix in (".txt", essay.path.suffix)


def _names(usual: str) -> Iterator[str]:
    path = PurePosixPath(usual)
    return chain([usual], (str(path.with_stem(f"{path.stem}-{number}")) for number in count(2)))


def _stem(name: str) -> str:
    return str(PurePosixPath(name).with_suffix(""))


def _path_digest(essay: Essay) -> str:
    return digest(str(essay.path.parent.resolve() / essay.path.name))


def _text_digest(document: Document) -> str:
    return digest("".join(prose(document).split()))
