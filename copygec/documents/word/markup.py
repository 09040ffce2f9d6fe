"""The XML that Word files are made of (ECMA-376 part 1)."""

from typing import TypeAlias

from lxml import etree

WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{WORD_NAMESPACE}}}"

Element: TypeAlias = etree._Element


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def value(parent: Element, path: str) -> str | None:
    """The `w:val` of the element at `path`: empty if it has none, and None if there is no such element."""
    found = parent.find(path)
    return None if found is None else found.get(f"{W}val", "")


def switch(parent: Element, path: str) -> bool | None:
    """Whether a property such as `w:vanish` is on, or None if it isn't set."""
    found = value(parent, path)
    return None if found is None else found not in ("0", "false", "off")
