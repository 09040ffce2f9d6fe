"""What to say of a place that seems wrong, where no fix is sure."""

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.recognising import recognise
from copygec.grammar.rule import Reason
from copygec.grammar.topics import general_point, safe_topic

_UNSURE = "{old}这里可能有问题，但模型不确定。", "Something may be wrong at {old}, but the model isn't sure."
_BY_TYPE = {
    "missing": (
        "{old}附近可能少了词语，但模型不确定。",
        "Something may be missing near {old}, but the model isn't sure.",
    ),
    "word-order": (
        "{old}附近的语序可能不对，但模型不确定。",
        "The word order near {old} may be wrong, but the model isn't sure.",
    ),
    "selection": (
        "{old}这里的用词可能不合适，但模型不确定。",
        "The wording at {old} may be wrong, but the model isn't sure.",
    ),
}


def _reason(guess: Fix) -> Reason:
    point = general_point(guess.edit)
    if not (found := recognise(guess)):
        return Reason(point, *_BY_TYPE[point])
    topic = safe_topic(found.reason.point, guess.edit)
    return Reason(
        point,
        f"{{old}}这里可能有问题（{topic.zh}），但模型不确定。",
        f"Something may be wrong at {{old}} ({topic.en[0].lower()}{topic.en[1:]}), but the model isn't sure.",
    )


def suspect(place: Fix, guess: Fix | None = None) -> Finding:
    """The kind of error that the likeliest edit would mend.

    The point is always a general one, since an id such as `le-missing` is the fix.
    """
    return place.finding(_reason(guess) if guess else Reason("selection", *_UNSURE), place.start, place.end)
