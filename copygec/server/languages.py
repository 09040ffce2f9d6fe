"""The protocol's language codes, and the guess that `auto` asks for."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from copygec.correction.corrector import Script
from copygec.server.refusal import Refusal
from copygec.text.script import han_only, traditional_lead


class Language(NamedTuple):
    name: str
    code: str
    script: Script


# Many clients know no Chinese but zh-CN and send it for either script, so it doesn't force Simplified.
SIMPLIFIED = Language("Chinese", "zh-CN", "auto")
TRADITIONAL = Language("Chinese (Traditional)", "zh-TW", "traditional")
LANGUAGES = (
    SIMPLIFIED,
    TRADITIONAL,
    Language("Chinese (Hong Kong)", "zh-HK", "traditional"),
    Language("Chinese (Macau)", "zh-MO", "traditional"),
    Language("Chinese (Singapore)", "zh-SG", "simplified"),
    Language("Chinese (Simplified script)", "zh-Hans", "simplified"),
    Language("Chinese (Traditional script)", "zh-Hant", "traditional"),
)

_BY_CODE = {"auto": None, "zh": SIMPLIFIED} | {language.code.lower(): language for language in LANGUAGES}
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_HAN_SAMPLE = 1000


def read_language(form: Mapping[str, str]) -> Language | None:
    """None stands for `auto`. A tag such as zh-Hant-HK or zh_TW is read by its first two parts."""
    code = "-".join(re.split("[-_]", form.get("language", "").lower())[:2])
    if code not in _BY_CODE:
        raise Refusal("'language' must be zh-CN, zh-TW or auto, or another that /v2/languages lists")
    return _BY_CODE[code]


def detect(text: str) -> Language | None:
    """None if the text isn't Chinese. An add-on sends all that its user types, Japanese included."""
    han = han_only(text)
    # Japanese prose has more kana than Han characters; Chinese that quotes a little has far fewer.
    if len(han) <= 2 * len(_KANA.findall(text)):
        return None
    return TRADITIONAL if traditional_lead(han[:_HAN_SAMPLE]) > 0 else SIMPLIFIED
