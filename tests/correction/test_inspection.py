import re
from xml.etree import ElementTree

import matplotlib
import pytest
import torch
from click.testing import CliRunner
from torch.testing import assert_close

from copygec.cli.main import main
from copygec.correction.inspection import inspect
from copygec.output.fonts import chinese_font


def test_an_untrained_model_copies_along_the_diagonal(build_model):
    model = build_model()
    short, long = inspect([model], ["他们的犇很高心。", "你好"])
    assert (short.output, long.output) == ("你好", "他们的犇很高心。")
    assert long.copy_attention.argmax(1).tolist() == list(range(9))
    assert_close(short.source_attention.sum(1), torch.ones(3))
    assert not torch.allclose(short.source_attention, short.copy_attention)
    (alone,) = inspect([model], ["你好"])
    assert_close(alone[2:], short[2:])


def test_mean_alpha_counts_every_step(tmp_path, build_model):
    model = build_model()
    torch.save({"model": model.state_dict(), "cfg": {"model": model.args}}, tmp_path / "model.pt")
    (tmp_path / "text").write_bytes("你好。\r\n\r\n谢谢你。再见。".encode("gb18030"))
    result = CliRunner().invoke(main, ["inspect", "--model", str(tmp_path), "--file", str(tmp_path / "text")])
    assert re.fullmatch(
        r"mean α 0\.9\d\d over 13 steps of 3 sentences\n", result.stdout
    )  # It starts near 0.95.


def test_a_font_without_chinese_is_refused(tmp_path):
    font = f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSans.ttf"
    result = CliRunner().invoke(main, ["inspect", "你好", "--font", font, "-o", str(tmp_path / "a.png")])
    assert result.exit_code == 2 and "not a font with Chinese characters" in result.stderr


@pytest.mark.filterwarnings("error:Glyph")
def test_the_picture_has_every_label(tmp_path):
    if not chinese_font():
        pytest.skip("needs a Chinese font")
    CliRunner().invoke(main, ["inspect", "我有$5。", "--model", "small", "-o", str(tmp_path / "a.svg")])
    text = (tmp_path / "a.svg").read_text("utf-8")
    ElementTree.fromstring(text)
    assert all(f"<!-- {label} -->" in text for label in [*"我有$5。", "α", "P(error)", "Copy attention"])
