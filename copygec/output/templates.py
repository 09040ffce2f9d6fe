"""The Jinja templates of the pages that people read. Whatever is put into one stays text."""

import re
from functools import cache, partial
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from copygec.documents.prose import STAND_IN
from copygec.errors import in_language
from copygec.grammar.practice import point_title
from copygec.text.normalisation import TO_CORNERS
from copygec.text.script import convert

_BREAK = re.compile("[\n\v\f\x85\u2028\u2029]")
_UNSHOWN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def template(name: str, is_traditional: bool) -> Template:
    """`name` is a path in the package. Our own words come in the reader's script, and others' as they are."""
    return _environment(is_traditional).get_template(name)


@cache
def _environment(is_traditional: bool) -> Environment:
    def in_script(text: str) -> str:
        return convert(text, "s2tw").translate(TO_CORNERS) if is_traditional else text

    environment = Environment(
        loader=FunctionLoader(lambda name: in_script((files("copygec") / name).read_text("utf-8"))),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["lang"] = "zh-Hant" if is_traditional else "zh"
    environment.filters |= {
        "prose": _prose,
        "point": partial(point_title, traditional=is_traditional),
        "chinese": lambda message: in_script(in_language(message, "zh")),
    }
    return environment


def _prose(text: str) -> Markup:
    """A browser would draw a box for Word's line break, and for what stands in for a picture."""
    lines = _BREAK.split(text.replace(STAND_IN, "[…]"))
    return Markup("<br>").join(escape(_UNSHOWN.sub("", line)) for line in lines)
