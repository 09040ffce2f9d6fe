from argparse import Namespace

import pytest
import torch

from copygec.plugin.optimisers import deadline
from copygec.plugin.optimisers.muon import Muon


@pytest.mark.parametrize(
    ("seconds_at", "rates"),
    [
        ({0: 0, 1: 600, 50: 700, 100: 800}, [0.5, 0.99, 0.5, 0]),  # The updates run out first,
        ({0: 0, 1: 600, 10: 2100, 20: 3600}, [0.5, 0.99, 0.5, 0]),  # or the hour does.
    ],
)
def test_the_rate_ends_with_the_updates_or_the_time(monkeypatch, seconds_at, rates):
    clock = Namespace(elapsed_time=0)
    monkeypatch.setattr(deadline.metrics, "get_meter", lambda *_: clock)
    optimiser = Muon(Namespace(lr=[1.0], weight_decay=0), [torch.nn.Parameter(torch.zeros(2, 2))])
    settings = deadline.DeadlineConfig(lr=[1.0], warmup_updates=1, max_update=100, stop_time_hours=1)
    schedule = deadline.DeadlineSchedule(settings, optimiser)
    for (update, seconds), rate in zip(seconds_at.items(), rates, strict=True):
        clock.elapsed_time = seconds
        assert schedule.step_update(update) == pytest.approx(rate)
