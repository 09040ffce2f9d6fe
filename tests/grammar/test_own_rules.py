import pytest

from copygec.correction.candidates.rules import Rules
from copygec.errors import InputError
from copygec.grammar.explaining import explain
from copygec.text.edits import apply_edits


@pytest.mark.parametrize(
    ("pattern", "fix", "source", "target"),
    [
        ("点击", "单击", "请点击按钮。", "请单击按钮。"),
        ("点击", "单击", "請點擊這個按鈕。", "請單擊這個按鈕。"),
        ("點擊", "單擊", "请点击这个按钮。", "请单击这个按钮。"),
        ("对 (..) 进行 (优化|测试)", "{2}{1}", "我们对代码进行优化。", "我们优化代码。"),
        ("{的话} $", "", "下雨的话，就不去了。他的话很多。", "下雨，就不去了。他的话很多。"),
        ("{透过} !窗户|玻璃", "通过", "透过窗户看，透过考试。", "透过窗户看，通过考试。"),
        ('{"App"} 商店', "应用", "打开 App 商店。", "打开 应用 商店。"),
        ("m {个} 电脑", "台", "买了3个电脑，这个电脑很好。", "买了3台电脑，这个电脑很好。"),
        ("按装", "安装", "请按装修风格选家具。", "请按装修风格选家具。"),
    ],
)
def test_a_rule_fixes_what_its_pattern_matches(pattern, fix, source, target):
    edits, _ = Rules([{"pattern": pattern, "fix": fix}]).find(source)
    assert apply_edits(source, edits) == target
    assert all(edit.confidence == 1 for edit in edits)


def test_a_rule_with_no_fix_is_a_hint_with_its_own_reason():
    rules = Rules(
        [{"pattern": "显然", "unless": "证明", "reason": "少用{old}。", "reason-en": "Avoid {old}."}]
    )
    edits, (hint,) = rules.find(text := "这显然不对。显然已经证明了。")
    why = explain(text, hint)
    assert (edits, hint.start, hint.end) == ([], 1, 3)
    assert (why.point, why.zh, why.en) == ("own-rule", "少用“显然”。", "Avoid 显然.")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("点击", "a table with a pattern"),
        ({"fix": "单击"}, "a table with a pattern"),
        ({"pattern": "点击", "fixes": "单击"}, "unknown key 'fixes'"),
        ({"pattern": "点击", "fix": 1}, "fix must be a string"),
        ({"pattern": "点击", "fix": "单\n击"}, "on one line"),
        ({"pattern": ""}, "at least one word"),
        ({"pattern": "点击?"}, "at least one word"),
        ({"pattern": "(点击"}, "must pair up"),
        ({"pattern": "{点击} {按钮}"}, "must pair up"),
        ({"pattern": "点击 !"}, "must have a word after it"),
        ({"pattern": "点击.*按钮"}, "no word or part of speech"),
        ({"pattern": "(点击+)+ 按钮"}, "can't be used"),
        ({"pattern": "点击 ... 按钮 ... 以后 ... 退出"}, "too many gaps"),
        ({"pattern": "的? " * 20 + "点击"}, "too many gaps"),
        ({"pattern": "点" * 1001}, "at most 1,000"),
        ({"pattern": "(点击)", "fix": "{2}"}, "stands for nothing"),
        ({"pattern": "点击", "reason": "写作{new}"}, "stands for nothing"),
    ],
)
def test_a_bad_rule_is_refused_with_its_number_and_the_cause(rule, cause):
    with pytest.raises(InputError, match=f"rule 2: .*{cause}"):
        Rules([{"pattern": "你好"}, rule])
