"""`copygec vote`."""

import click

from copygec.cli.streams import open_output


@click.command()
@click.argument("source")
@click.argument("outputs", metavar="OUTPUT...", nargs=-1, required=True)
@click.option(
    "--min-votes", type=click.IntRange(1), help="The votes that an edit needs.  [default: more than half]"
)
@click.option("-o", "--output", type=click.Path(dir_okay=False), help="Write to this file.")
@click.option("--encoding", help="Of the files.  [default: detected]")
def command(
    source: str, outputs: tuple[str, ...], min_votes: int | None, output: str | None, encoding: str | None
) -> None:
    """Combine systems' corrections by a vote on each edit.

    SOURCE has one sentence a line, and each OUTPUT is one system's correction of it, line for line.
    """
    from copygec.correction.voting import vote_on_files

    if min_votes and min_votes > len(outputs):
        raise click.UsageError(f"--min-votes is {min_votes}, but the number of outputs is {len(outputs)}.")
    lines = vote_on_files(source, outputs, min_votes, encoding)
    with open_output(output) as stream:
        stream.writelines(f"{line}\n".encode() for line in lines)
