"""A row of the table of grammar points."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    """One kind of error. `zh` and `en` are its short titles, and `wrong` → `right` is its example."""

    id: str
    group: str
    zh: str
    en: str
    wrong: str
    right: str

    def title(self, language: str) -> str:
        """The short title in "zh" or "en"."""
        return self.zh if language == "zh" else self.en
