"""fairseq's flags, as recipes and experiments write them."""

import re
import shlex
from collections.abc import Iterable, Mapping
from string import Template

_FLAG = re.compile(r"--?([a-z][\w-]*)(?:=(.*))?", re.DOTALL)
# These change how a run is watched, saved or spread over a machine, and not what it learns.
_INCIDENTAL = re.compile(
    "cpu|fp16|num_workers|log_.*|tensorboard_logdir|wandb_project|save_interval.*|keep_.*|max_tokens_valid"
)


def filled(text: str, values: Mapping[str, object]) -> str:
    """`text` with each $NAME replaced. A fault raises ValueError."""
    try:
        return Template(text).substitute(values)
    except KeyError as error:
        raise ValueError(f"${error.args[0]} has no value") from None


def split(text: str) -> tuple[str, ...]:
    """As a shell would. Flags pasted from a web page come with no-break spaces."""
    return tuple(shlex.split(text.replace("\xa0", " ")))


def settings(flags: Iterable[str]) -> dict[str, str]:
    """The value that fairseq will take for each flag, by its name with underscores. A switch has ""."""
    found: dict[str, str] = {}
    name = ""
    for word in flags:
        if flag := _FLAG.fullmatch(word):
            name = flag[1].replace("-", "_")
            found[name] = flag[2] or ""
        elif name:
            found[name] = f"{found[name]} {word}".strip()
    return found


def deciding(flags: Iterable[str]) -> dict[str, str]:
    """The settings that decide a run's weights, in one order however they were written."""
    return {name: value for name, value in sorted(settings(flags).items()) if not _INCIDENTAL.fullmatch(name)}
