import torch

from copygec.network.coverage import cover
from copygec.network.cursor import _edit_distances, _edit_distances_on_device, follow
from copygec.network.window import Window


def marked(source, output):
    """Each feature after the whole of `output`, as the source characters that have it."""
    ids = torch.tensor([[*map(ord, source), 2]])
    written = torch.tensor([[2, *map(ord, output)]])
    covered = cover(ids, written, follow(ids, written, 1).position, ids == 1)
    return ["".join(c if on else "." for c, on in zip(source + "$", f[0, -1], strict=True)) for f in covered]


def test_a_skipped_phrase_stays_open_behind_the_cursor():
    assert marked("我五次去过西安", "我去过西安") == [".五次....$", ".五次.....", ".......$", ".......$"]


def test_of_a_repeated_character_only_the_copy_written_beside_its_neighbour_is_closed():
    is_open, _, follows_one, follows_two = marked("他的书我的笔", "我的")
    assert (is_open, follows_one, follows_two) == ("他的书..笔$", "..书..笔.", ".....笔.")


def test_the_start_mark_is_not_the_end_mark():
    assert marked("好", "") == ["好$", "..", "..", ".."]


def test_a_step_sees_only_its_prefix():
    torch.manual_seed(0)
    source, output = torch.randint(4, 9, (2, 3, 12))
    position = follow(source, output, 1).position
    whole = cover(source, output, position, source == 1)
    for t in range(12):
        window = Window(torch.full((3, 1), t), t + 1, {})
        step = cover(source, output[:, : t + 1], position[:, t : t + 1], source == 1, window)
        assert all(torch.equal(a[:, t], b[:, 0]) for a, b in zip(whole, step, strict=True))


def test_the_cursors_table_is_the_same_in_torch_as_in_numpy():
    torch.manual_seed(0)
    first, matches = torch.arange(9).expand(4, -1), torch.rand(4, 7, 9) < 0.3
    assert torch.equal(_edit_distances_on_device(first, matches), _edit_distances(first, matches))
