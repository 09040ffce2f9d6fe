import pytest

from copygec.errors import InputError

# In each, 知到 is not a cue's text and 高心 is.
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<font face="知到">很高心</font>
Glad to see you

2
00:00:03,000 --> 00:00:04,000
- 高心吗
- 高心

很高心
3
0:00:05.0 --> 0:00:06.0
高心"""
VTT = """WEBVTT 知到

NOTE 知到
知到

STYLE
::cue(.知到) { color: red }

知到
00:01.000 --> 00:02.000 region:知到
<v 知到>很<00:01.500><c.知到>高心</c>&amp;<ruby>知到<rt>知到</rt></ruby>

知到
00:03.000 --> 00:04.000
\x20
高心
\t
高心
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "text"), [("a.srt", SRT), ("a.VTT", VTT)])
def test_only_the_cues_text_is_edited(corrected, name, text, end):
    text = text.replace("\n", end)
    assert corrected(name, text) == text.replace("高心", "高兴")


def test_a_sentence_reads_on_within_a_cue_but_not_into_another_speaker_or_language(read):
    cue = "1\n00:00:01,000 --> 00:00:02,000\n-我不知\n<i>到</i>\n-为什么\nWhy\n"
    assert read("a.srt", cue).texts == ["-我不知到", "-为什么", "Why"]


@pytest.mark.parametrize("changes", [{"好吧我": "好吧，我"}, {"想去": "想去那里。"}, {"啊": ""}])
def test_a_cue_is_not_punctuated_finished_or_broken_by_a_blank_line(corrected, changes):
    cue = "1\n00:00:01,000 --> 00:00:02,000\n啊\n好吧 我想去\n"
    assert corrected("a.srt", cue, changes) == cue


def test_a_file_without_cues_is_refused(read):
    with pytest.raises(InputError, match=r"a\.srt: holds no timing"):
        read("a.srt", "我很高心。")
    assert read("a.vtt", "WEBVTT\n").texts == read("a.srt", "").texts == []
