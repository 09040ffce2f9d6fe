"""The table of grammar points, and choosing from it by name."""

from collections.abc import Iterable

from copygec.errors import InputError
from copygec.grammar.point import Point

_ROWS = [
    Point("de-confused", "spelling", "的、地、得", "的, 地 or 得", "他跑的很快。", "他跑得很快。"),
    Point("sound-alike", "spelling", "音近字", "Sound-alike character", "我不知到。", "我不知道。"),
    Point("redundant", "general", "多余", "Extra words", "我很喜欢爱她。", "我很爱她。"),
    Point("missing", "general", "缺少", "Missing words", "我想中国菜。", "我想吃中国菜。"),
    Point("selection", "general", "用词", "Word choice", "天气很高。", "天气很热。"),
    Point("word-order", "general", "语序", "Word order", "我汉语学习。", "我学习汉语。"),
    Point("glossary", "general", "术语", "Glossary term", "请登陆帐号。", "请登录账号。"),
]
POINTS: dict[str, Point] = {point.id: point for point in _ROWS}
GROUPS: tuple[str, ...] = tuple(dict.fromkeys(point.group for point in _ROWS))


def select_points(names: Iterable[str]) -> frozenset[str]:
    """The ids of the points that `names` stand for. Each name is a point's id or a group."""
    chosen: set[str] = set()
    for name in names:
        found = {point.id for point in POINTS.values() if name in (point.id, point.group)}
        if not found:
            raise InputError(
                f"there is no grammar point or group named {name!r}. "
                f"The groups are {', '.join(GROUPS)}. The points are {', '.join(POINTS)}"
            )
        chosen |= found
    return frozenset(chosen)
