"""The public repositories, each at the commit that its reader was checked against, and fetching them."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from copygec.errors import InputError

COMMITS = {
    "blcuicall/CCL2022-CLTC": "483480c16886cd5464d96c467643caf82867ed6d",
    "blcuicall/cged_datasets": "15720b84409bda58f434d04103f6aff9b734c1b2",
    "blcuicall/YACLC": "bf17c54e8f55d36b019bef782eccbb1cdd027e81",
    "CLUEbenchmark/OCNLI": "b53efdee17257a5c33993cf6fcf8ffff0497ea0e",
    "DRCKnowledgeTeam/DRCD": "b944790de5af02c5fbb7cd9cb1473d27d169eebf",
    "FreedomIntelligence/GrammarGPT": "df541f2510b9be38f7dfe7af072bfafc6e7abda1",
    "HarveyXYZ/TECF_CGED": "cae4843f8646477bf1b8b2361194828ee67aca23",
    "HillZhang1999/MuCGEC": "39221934ee4ccf07801879136a75dd7e11319977",
    "hyDududu/FlaCGEC": "79850e3fe3b6ce8893345790d1e114a2a7b25e31",
    # The next commit deletes the essays.
    "JettyCoffee/VisCGEC": "32c600aae263e5920085e72a0889df946a99fc60",
    "krmanik/Chinese-Grammar": "0a2a7700a07226a2873743ab8e170fecf5068a47",
    "masr2000/NaCGEC": "da54f1e3ccb98ac5600fc3beac11c71fdc43ccb3",
    "MicrosoftTranslator/NTREX": "8561f6a622db9edad1217683e5c83daefd8bb2bf",
    "nlpdata/c3": "1f41682ebb684d63afe7c583c8f38e137fc8a826",
    "ntunlplab/Chinese-Word-Ordering-Errors-Detection-and-Correction-Corpus": (
        "02420c6b860f504c30b11c67d6ea9cb371f8d70e"
    ),
    "NYCU-NLP/TOCFL": "411218480a1d0768d8352cfa38fcc730884c2d7b",
    "Roxaleen/hsk-annotated-corpus": "a9d25b68222d2fdf047de12937aa9f832de6bd8b",
    "taishan1994/Gector_chinese": "05c083a4c379156bfbc60230cf034d9b4ef8f5cc",
    "thu-coai/KdConv": "653db76432de09a004ba708a68f8bbd5500e6bec",
    "THUKElab/EXCGEC": "b4593279bd67b202263c6f24fc29b30b35e91f37",
    "THUKElab/LLM4CGEC": "6c9b229f91188085b74f0ae9e30032ec770042d8",
    "UniversalDependencies/UD_Chinese-GSDSimp": "eb3aed31ebb170897405ee5cd1db83a1a0b11864",
    "wangjin0818/CGED_2016": "19a67e34e114499d5efaf59ff6e260c3ed245293",
    "xlxwalex/FCGEC": "ee4b6cc506761f2fd217f670695101759448b88b",
    "XZJIsme/didide-BERT": "39660129c520e3a0f560243904536ff9eca7e9c7",
    "YingyWang/NLPCC_2018_TASK2_GEC": "3a56f94f0293906b142deafa6dea44cfb4460784",
    "Yixiao-Song/GEE-with-LLMs": "48ddd8af3701126597a7df90207b38bd72140e0c",
    "ymcui/cmrc2018": "c0eb1b6ba219847457e6af3180da722bbeb656af",
    "ymcui/cmrc2019": "f3808ee33f74a59aaf78f8635e6d5177c49f7cc2",
    "yuikns/icwb2-data": "873a51fa6234c644126d2f2c5c603a97809d2e49",
    "zejunwang1/CTCDataset": "a98f11bf8a0250ea24b6032692d8b727dce25201",
    "zhaoyyoo/NLPCC2018_GEC": "6cd5ecad110f6739cb48fe94a6bd0e3e04fc4a39",
}
CLONES = {repository.partition("/")[2]: repository for repository in COMMITS}
"""Each repository, by the name of its clone's folder."""

# The bytes must be the same on every system, and a link that has stalled must not wait for ever.
_SETTINGS = "core.autocrlf=false", "core.eol=lf", "http.lowSpeedLimit=1", "http.lowSpeedTime=60"


def fetch(folder: Path, patterns: Iterable[str]) -> Iterator[str]:
    """Clone the files that match, each pattern beginning with its clone's name. It yields a line for each.

    A clone that is already there is never changed. A failure is raised once the others have been tried.
    """
    wanted: dict[str, list[str]] = {}
    for pattern in patterns:
        name, _, inside = pattern.partition("/")
        wanted.setdefault(name, []).append(f"/{inside}")
    failures = 0
    for name, files in wanted.items():
        repository, clone = CLONES[name], folder / name
        try:
            if not clone.exists():
                _clone(repository, files, clone)
                yield f"fetched {repository} at {COMMITS[repository][:7]}"
            elif _commit(clone) != COMMITS[repository]:
                yield f"kept    {clone}, which isn't at {COMMITS[repository][:7]}; move it away to fetch that"
        except InputError as error:
            failures += 1
            yield f"failed  {repository}: {error}"
        except OSError as error:
            raise InputError(error.strerror or str(error), error.filename) from None
    if failures:
        raise InputError(
            f"{failures} of {len(wanted)} repositories couldn't be fetched. "
            "Run this again to retry those, or leave out --fetch to go on without them"
        )


def _clone(repository: str, patterns: list[str], clone: Path) -> None:
    """One commit, and of that only the files wanted. The clone appears whole or not at all."""
    clone.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".fetching-", dir=clone.parent) as temporary:
        work = Path(temporary, clone.name).resolve()
        work.mkdir()
        _git(work, "init")
        _git(work, "remote", "add", "origin", f"https://github.com/{repository}")
        _git(work, "sparse-checkout", "set", "--no-cone", *patterns)
        _git(work, "fetch", "--depth=1", "--filter=blob:none", "origin", COMMITS[repository])
        _git(work, "checkout", "--detach", COMMITS[repository])
        work.rename(clone)


def _commit(clone: Path) -> str | None:
    return _git(clone, "rev-parse", "HEAD") if (clone / ".git").exists() else None


def _git(folder: Path, *arguments: str) -> str:
    command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
    # Inside a git hook, these would send every command to the user's own repository.
    environment = {
        k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    }
    environment["GIT_TERMINAL_PROMPT"] = "0"  # GitHub asks for a password where a repository has gone.
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, errors="replace")
    if done.returncode:
        causes = [line for line in done.stderr.splitlines() if line.startswith(("fatal:", "error:"))]
        raise InputError(causes[0] if causes else f"git {arguments[0]} failed")
    return done.stdout.strip()
