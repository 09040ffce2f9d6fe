"""What to say of a place that seems wrong, where no fix is sure."""

from copygec.grammar.fix import Finding, Fix
from copygec.grammar.rule import Reason

_UNSURE = Reason(
    "selection",
    "{old}这里可能有问题，但模型不确定。",
    "Something may be wrong at {old}, but the model isn't sure.",
)


def suspect(place: Fix) -> Finding:
    return place.finding(_UNSURE, place.start, place.end)
