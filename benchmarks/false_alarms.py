"""False alarms per 2,000 characters, with `--only spelling` and with every edit.

Give it clean, edited prose that training didn't see: every edit then counts as a false alarm. Characters
are counted in the prose that the corrector reads, without whitespace.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from copygec.documents.formats import open_document
from copygec.grammar.table import select_points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `copygec correct`.")
    parser.add_argument("file", type=Path, help="clean text, in any format that copygec reads")
    parser.add_argument("--show", action="store_true", help="list the spelling alarms")
    args, options = parser.parse_known_args()
    characters = sum(len("".join(text.split())) for text in open_document(args.file).texts)
    if not characters:
        parser.error(f"{args.file} holds no prose")
    # `--only` filters the edits by their points, so one run gives both figures.
    command = [sys.executable, "-m", "copygec", "correct", args.file, "--config", "none", "--format", "sarif"]
    log = subprocess.run([*command, *options], stdout=subprocess.PIPE, check=True).stdout
    alarms = json.loads(log)["runs"][0]["results"]
    spelling = [alarm for alarm in alarms if alarm["ruleId"] in select_points(["spelling"])]
    for alarm in spelling if args.show else ():
        print(alarm["ruleId"], alarm["rank"], alarm["message"]["text"])
    for name, found in ("--only spelling", spelling), ("every edit", alarms):
        rate = 2000 * len(found) / characters
        print(f"{name}: {len(found)} false alarms in {characters:,} characters, or {rate:.2f} per 2,000")


if __name__ == "__main__":
    main()
