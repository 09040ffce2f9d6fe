"""Reading the TOML that users write."""

import tomllib
from pathlib import Path
from typing import Any

from copygec.errors import InputError
from copygec.text.files import read_text


def parse_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path).text)
    except tomllib.TOMLDecodeError as error:
        hint = "; a key in Chinese needs quotes" if "key" in str(error) or "statement" in str(error) else ""
        raise InputError(f"not valid TOML: {error}{hint}", path) from None
