"""Print the newest checkpoint in a folder that is whole, for a run to resume from.

fairseq writes one checkpoint atomically and then copies it to checkpoint_best.pt and checkpoint_last.pt.
A run killed during a copy leaves half a file, so the copy is made again here.
"""

import shutil
import sys
import zipfile
from pathlib import Path


def is_whole(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except zipfile.BadZipFile:
        return False


def main(folder: Path) -> None:
    paths = sorted(folder.glob("checkpoint*.pt"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
    newest = next(filter(is_whole, paths), None)
    if newest is None:
        if paths:
            sys.exit(f"copygec: {folder}: every checkpoint is damaged; remove them to start again")
        return
    for copy in paths[: paths.index(newest)]:
        print(f"{copy} is not whole; resuming from {newest}", file=sys.stderr)
        if copy.name in ("checkpoint_best.pt", "checkpoint_last.pt"):
            shutil.copyfile(newest, copy)
    print(newest)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
