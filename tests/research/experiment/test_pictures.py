import warnings

from copygec.research.experiment import curves, score_picture
from copygec.research.experiment.plan import Variant
from copygec.research.experiment.results import Result
from copygec.scoring.metrics import score_chars


def test_names_are_drawn_even_if_the_chinese_font_has_no_latin_letters(tmp_path, monkeypatch):
    edits = score_chars(["我很高兴"], [("我很高心", ["我很高兴"])])
    runs = [Result(1, curve={1: 3.0, 2: 2.0}, edits=edits)]
    results = {Variant("plain"): runs, Variant("other", against="plain"): runs}
    for module, draw in (curves, curves.draw_curves), (score_picture, score_picture.draw_scores):
        monkeypatch.setattr(module, "chinese_font", lambda: "STIXSizeOneSym")  # matplotlib ships it.
        with warnings.catch_warnings(action="error"):  # It warns of each glyph that it can't find.
            draw(results, tmp_path / "picture.png")
        assert (tmp_path / "picture.png").stat().st_size
