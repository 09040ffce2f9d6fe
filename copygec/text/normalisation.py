"""The form in which a model sees text, in training and in correction alike: the mainland's Simplified script.

Every character keeps its place, so an edit of the normal form is an edit of the text at the same offsets.
"""

import re

from copygec.text.script import convert_in_place, simplified_forms

_CORNERS, _CURLY = "「」『』", "“”‘’"
TO_CURLY, TO_CORNERS = str.maketrans(_CORNERS, _CURLY), str.maketrans(_CURLY, _CORNERS)

# opencc leaves these alone, though the mainland doesn't write them.
_TAIWANESE_FORMS = str.maketrans("妳牠祂於", "你它他于")
# 著 stays only in words about writing and fame. opencc's own list takes 帶著作業 to hold 著作.
_ZHE = re.compile(
    "(?:[显卓昭土原巨专论编名译]著|著(?:名(?![字片单牌])|作(?![业文])|称|述|者)|(?<=所)著|(著))"
)


def normal_form(text: str, is_traditional: bool) -> str:
    """Traditional text is converted by its words. In other text, only stray Traditional characters change."""
    text = text.translate(TO_CURLY)
    if not is_traditional:
        return text.translate(simplified_forms())
    # To opencc, 么 in Taiwanese text is 幺. Here it is always a writer's Simplified 麼.
    text = "么".join(convert_in_place(part, "tw2s") for part in text.split("么"))
    text = text.translate(_TAIWANESE_FORMS).replace("甚么", "什么").replace("瞭解", "了解")
    return _ZHE.sub(lambda match: "着" if match[1] else match[0], text)
