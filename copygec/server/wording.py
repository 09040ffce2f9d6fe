"""The server's share of what the page says, in each language and script that the page has."""

from copygec.errors import in_language
from copygec.text.script import convert


def in_traditional(text: str) -> str:
    """With Taiwan's terms too, such as 檔案 for 文件."""
    return convert(text, "s2twp")


def in_each_language(message: str) -> dict[str, str]:
    chinese = in_language(message, "zh")
    return {"en": str(message), "zh": chinese, "zh-TW": in_traditional(chinese)}
