"""`copygec_deadline`: a linear decay that reaches its end at --max-update or at --stop-time-hours.

A run that a plain decay leaves to the clock stops at a high rate, with weights that haven't settled.
"""

from dataclasses import dataclass, field

from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from fairseq.optim import FairseqOptimizer
from fairseq.optim.lr_scheduler import FairseqLRScheduler, register_lr_scheduler
from omegaconf import II

from copygec.errors import InputError, as_one_line


@dataclass
class DeadlineConfig(FairseqDataclass):
    warmup_updates: int = field(
        default=0, metadata={"help": "raise the rate linearly over this many updates"}
    )
    end_learning_rate: float = field(default=0.0, metadata={"help": "the rate to decay to"})
    lr: list[float] = II("optimization.lr")  # noqa: RUF009
    max_update: int = II("optimization.max_update")
    stop_time_hours: float = II("optimization.stop_time_hours")


@register_lr_scheduler("copygec_deadline", dataclass=DeadlineConfig)
class DeadlineSchedule(FairseqLRScheduler):
    def __init__(self, cfg: DeadlineConfig, optimizer: FairseqOptimizer) -> None:
        super().__init__(cfg, optimizer)
        if not cfg.max_update and not cfg.stop_time_hours:
            with as_one_line():
                raise InputError("copygec_deadline needs --max-update or --stop-time-hours")
        self._first_second: float | None = None
        self.step_update(0)

    def step_update(self, num_updates: int) -> float:
        cfg = self.cfg
        done = max(num_updates / cfg.max_update if cfg.max_update else 0, self._time_spent(num_updates))
        rate = cfg.lr[0] + min(done, 1) * (cfg.end_learning_rate - cfg.lr[0])
        self.optimizer.set_lr(rate * min(1, (num_updates + 1) / (cfg.warmup_updates + 1)))
        return float(self.optimizer.get_lr())

    def _time_spent(self, num_updates: int) -> float:
        """As a share of what was left after the first update, since reading the data comes before."""
        clock = metrics.get_meter("default", "wall")
        if not (self.cfg.stop_time_hours and num_updates and clock):
            return 0.0
        if self._first_second is None:
            self._first_second = clock.elapsed_time if num_updates == 1 else 0.0
        allowed = 3600 * self.cfg.stop_time_hours - self._first_second
        return float((clock.elapsed_time - self._first_second) / allowed) if allowed > 0 else 1.0
