"""Checking fairseq-train's arguments without training."""

from typing import NoReturn

from fairseq import options
from fairseq.tasks import TASK_REGISTRY

from copygec.errors import InputError
from copygec.training.flags import settings


def check_training(arguments: list[str]) -> None:
    """Raise InputError for what fairseq's parser or our task would refuse, or for a run with no end."""

    def refuse(message: str) -> NoReturn:
        raise InputError(message.partition(" (choose from")[0])

    if "arch" not in settings(arguments):
        raise InputError("it needs --arch")
    parser = options.get_training_parser()
    parser.error = refuse
    try:
        args = options.parse_args_and_arch(parser, arguments)
        TASK_REGISTRY[args.task](args)
    except SystemExit as error:
        raise InputError(str(error).removeprefix("copygec: ")) from None
    if not args.optimizer:
        raise InputError("it needs --optimizer")
    if not (args.max_tokens or args.batch_size):
        raise InputError("it needs --max-tokens or --batch-size")
    if max(args.max_update, args.max_epoch, args.stop_time_hours, args.stop_min_lr, args.patience) <= 0:
        raise InputError("it would never end; give --max-update, --max-epoch or --stop-time-hours")
    if args.task == "copygec_lm" and args.arch == "copy_transformer_bert":
        raise InputError("copy_transformer_bert generates through BERT, so it has no decoder to pre-train")
