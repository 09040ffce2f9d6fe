"""Finding a font with Chinese characters for matplotlib."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

_NEEDED = "汉语，。"


def chinese_font(paths: Iterable[str] | None = None) -> str | None:
    """The family of the first font that has them: of `paths`, or else of the system's, plain ones first."""
    # matplotlib's own list is cached, and misses any font installed since.
    for path in paths or sorted(font_manager.findSystemFonts(), key=lambda p: ("Regular" not in p, p)):
        with suppress(RuntimeError, OSError):  # Not every file is a font that it can draw.
            font = FT2Font(path)
            if all(font.get_char_index(ord(character)) for character in _NEEDED):
                font_manager.fontManager.addfont(path)
                return font.family_name
    return None


def families(chinese: str | None) -> list[str]:
    """matplotlib's own font follows the Chinese one, since some of those have no Latin letters."""
    return [*filter(None, [chinese]), "DejaVu Sans"]
