"""The counts of each step, for the terminal and for the manifest."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Step:
    name: str
    kept: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def passes(self, fault: str | None) -> bool:
        """Count one item, as dropped if it has a fault."""
        if fault:
            self.dropped[fault] += 1
        else:
            self.kept += 1
        return not fault

    def causes(self) -> str:
        return ", ".join(f"{count:,} {cause}" for cause, count in self.dropped.most_common())

    def __str__(self) -> str:
        return f"{self.kept:>10,} {self.dropped.total():>9,}  {self.name}" + (
            f" ({self.causes()})" if self.dropped else ""
        )


@dataclass
class Report:
    steps: list[Step] = field(default_factory=list)

    def step(self, name: str) -> Step:
        self.steps.append(Step(name))
        return self.steps[-1]

    def as_json(self) -> list[dict[str, object]]:
        return [
            {"step": s.name, "kept": s.kept, "dropped": dict(s.dropped.most_common())} for s in self.steps
        ]

    def __str__(self) -> str:
        return "\n".join([f"{'kept':>10} {'dropped':>9}  step", *map(str, self.steps)])
