import json

import language_tool_python
import pytest
import requests

from copygec import explain
from copygec.server.annotation import plain_text
from copygec.server.review import review

ALL_FOUR = "我吃了了饭。我有一书。我很高心。我们去饭吃吧。"


def spans(response):
    assert response.status_code == 200, response.text
    return [(m["offset"], m["length"], m["replacements"][0]["value"]) for m in response.json()["matches"]]


def test_a_reply_has_the_fields_that_the_specification_requires(check):
    reply = check(text="你好。\n我很高心。").json()
    (match,) = reply["matches"]
    for found, required in [
        (reply["software"], {"name": str, "version": str, "buildDate": str, "apiVersion": int}),
        (reply["language"], {"name": str, "code": str, "detectedLanguage": dict}),
        (reply["language"]["detectedLanguage"], {"name": str, "code": str}),
        (match, {"message": str, "offset": int, "length": int, "replacements": list}),
        (match["rule"], {"id": str, "description": str, "category": dict}),
    ]:
        assert {key: type(found[key]) for key in required} == required
    assert match["context"] == {"text": "你好。 我很高心。", "offset": 7, "length": 1}
    assert match["sentence"] == "我很高心。"
    assert match["replacements"] == [{"value": "兴", "confidence": 0.81}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("😀𠮷我很高心。", [(7, 1, "兴")]),
        ("高心😀高心😀高心", [(1, 1, "兴"), (5, 1, "兴"), (9, 1, "兴")]),
        ("a+b=c&d%\r\n\x00我很高心。", [(14, 1, "兴")]),
        ("我有一书。", [(2, 1, "一本")]),
        ("今天天气很好。" * 40 + "我很高心。", [(283, 1, "兴")]),
    ],
)
def test_get_and_post_count_utf16_units(url, check, text, expected):
    assert spans(check(text=text)) == expected
    assert spans(requests.get(f"{url}/v2/check", {"language": "zh-CN", "text": text})) == expected


def test_a_message_gives_the_reason_in_both_languages(check, corrector):
    matches = check(text=ALL_FOUR).json()["matches"]
    reasons = [explain(ALL_FOUR, edit) for edit in corrector.correct(ALL_FOUR).edits]
    assert len(reasons) == 4
    assert [(m["message"], m["rule"]["subId"]) for m in matches] == [
        (f"{r.zh} {r.en}", r.point) for r in reasons
    ]


def test_the_longest_text_is_a_plain_number(url):
    assert requests.get(f"{url}/v2/maxtextlength").text == "100000"


def test_context_counts_utf16_units_too(check):
    context = check(text="😀" * 50 + "高心" + "。" * 50).json()["matches"][0]["context"]
    assert context == {"text": "..." + "😀" * 39 + "高心" + "。" * 40 + "...", "offset": 82, "length": 1}


def test_annotated_offsets_count_the_markup(check):
    annotation = [
        {"markup": "<p title='😀高心'>", "interpretAs": "\n\n"},
        {"text": "我很高", "markup": None},
        {"markup": "<b>"},
        {"text": "心"},
        {"markup": "</b>"},
        {"text": "。"},
    ]
    response = check(data=json.dumps({"annotation": annotation}))
    assert spans(response) == [(22, 1, "兴")]
    assert response.json()["matches"][0]["sentence"] == "我很高心。"


def test_wrapped_text_gets_the_edits_of_the_unwrapped_and_keeps_its_breaks(check):
    lines = ["今天天气很好，我们去看了老师，大家都很高", "心。老师说，时间不早了，我们现在一起去饭", "吃吧。"]
    text = "\r\n".join(lines)
    assert spans(check(text=text)) == [(22, 1, "兴"), (41, 4, "吃\r\n饭")]


def test_an_edit_across_markup_is_left_out_and_the_rest_stay(check):
    annotation = [{"text": "我们去饭"}, {"markup": "<b>"}, {"text": "吃吧。\n我有一书。"}]
    assert spans(check(data=json.dumps({"annotation": annotation}))) == [(13, 1, "一本")]


def test_a_request_in_the_shape_of_the_browser_add_on(url):
    def ask(mode):
        form = {"data": '{"text": "我很高心。"}', "language": "auto", "mode": mode, "level": "picky"}
        return requests.post(f"{url}/v2/check?c=1", form | {"disabledRules": "WHITESPACE_RULE"})

    assert spans(ask("allButTextLevelOnly")) == [(3, 1, "兴")]
    assert spans(ask("textLevelOnly")) == []


@pytest.mark.parametrize(
    ("language", "text", "code", "fixes"),
    [
        ("zh-CN", "我很高心。", "zh-CN", ["兴"]),
        ("zh", "我很高心。", "zh-CN", ["兴"]),
        ("zh-tw", "我很高心。", "zh-TW", ["興"]),
        ("zh-HK", "我很高心。", "zh-HK", ["興"]),
        ("zh-Hant", "我很高心。", "zh-Hant", ["興"]),
        ("zh-Hant-HK", "我很高心。", "zh-Hant", ["興"]),
        ("zh_TW", "我很高心。", "zh-TW", ["興"]),
        ("zh-Hans", "謝謝。\n我很高心。", "zh-Hans", ["兴"]),
        ("zh-CN", "我們很高心。", "zh-CN", ["興"]),
        ("auto", "我們很高心。", "zh-TW", ["興"]),
        ("auto", "我们很高心。", "zh-CN", ["兴"]),
        ("auto", "Plain English.", "zh-CN", []),
        ("auto", "これは高心という言葉です。", "zh-CN", []),
        ("auto", "我看了《となり》以后，心里觉得很高心。", "zh-CN", ["兴"]),
    ],
)
def test_languages(check, language, text, code, fixes):
    response = check(language=language, text=text)
    assert response.json()["language"]["code"] == code
    assert [fix for *_, fix in spans(response)] == fixes


@pytest.mark.parametrize(
    ("form", "types"),
    [
        ({}, "RMSW"),
        ({"disabledRules": "OTHER,COPYGEC_M, COPYGEC_W"}, "RS"),
        ({"disabledCategories": "GRAMMAR"}, ""),
        ({"disabledCategories": "GRAMMAR", "enabledRules": "COPYGEC_R"}, "R"),
        ({"enabledRules": "COPYGEC_S"}, "RMSW"),
        ({"enabledRules": "COPYGEC_S", "enabledOnly": "true"}, "S"),
        ({"enabledCategories": "GRAMMAR", "enabledOnly": "true"}, "RMSW"),
        ({"enabledCategories": "TYPOS", "enabledOnly": "true"}, ""),
    ],
)
def test_rules_can_be_switched(check, form, types):
    matches = check(text=ALL_FOUR, **form).json()["matches"]
    assert [match["rule"]["id"] for match in matches] == [f"COPYGEC_{kind}" for kind in types]


@pytest.mark.parametrize("language", ["zh-CN", "auto"])
def test_language_tool_python_gets_the_correctors_own_result(url, corrector, language):
    text = f"😀𠮷 iPhone 15\r\n{ALL_FOUR}\n\n我們學系中文。"
    with language_tool_python.LanguageTool(language, remote_server=url) as tool:
        assert [match.rule_id[-1] for match in tool.check(text)] == list("RMSWS")
        assert tool.correct(text) == corrector.correct(text).target


def test_language_tool_python_sees_the_languages_and_the_errors(url):
    with language_tool_python.LanguageTool("zh-TW", remote_server=url) as tool:
        assert tool.correct("我很高心。") == "我很高興。"
        with pytest.raises(language_tool_python.exceptions.LanguageToolError, match="limit of 100,000"):
            tool.check("好" * 100_001)
    with pytest.raises(ValueError, match="unsupported language"):
        language_tool_python.LanguageTool("en-US", remote_server=url)


@pytest.mark.parametrize(
    ("allowed", "granted"),
    [([], None), (["https://b.test"], None), (["https://a.test"], "https://a.test"), (["*"], "*")],
)
def test_other_origins_are_allowed_only_by_name(serve, allowed, granted):
    address, origin = f"{serve(allowed)}/v2/check", {"Origin": "https://a.test"}
    for response in (
        requests.options(address, headers=origin | {"Access-Control-Request-Method": "POST"}),
        requests.post(address, {"language": "auto", "text": "好"}, headers=origin),
        requests.post(address, headers=origin),
    ):
        assert response.headers.get("Access-Control-Allow-Origin") == granted


WITH_HINTS = "😀他常常帮忙我。我很高心，想参观他。"


def places(response):
    return [(m["rule"]["id"], m["offset"], m["length"]) for m in response.json()["matches"]]


def test_a_picky_client_gets_the_hints_in_order_with_no_replacement(check, corrector):
    response = check(text=WITH_HINTS, level="picky")
    assert places(response) == [("COPYGEC_HINT", 5, 2), ("COPYGEC_S", 12, 1), ("COPYGEC_HINT", 15, 2)]
    match, reason = response.json()["matches"][0], explain(WITH_HINTS, corrector.correct(WITH_HINTS).hints[0])
    assert (match["replacements"], match["sentence"]) == ([], "😀他常常帮忙我。")
    assert match["message"] == f"{reason.zh} {reason.en}"


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ({}, ["S"]),
        ({"level": "default", "enabledRules": "COPYGEC_HINT"}, ["S"]),
        ({"level": "picky", "disabledRules": "COPYGEC_HINT"}, ["S"]),
        ({"level": "picky", "enabledRules": "COPYGEC_HINT", "enabledOnly": "true"}, ["HINT", "HINT"]),
        ({"level": "picky", "mode": "textLevelOnly"}, []),
    ],
)
def test_hints_are_a_picky_rule(check, form, rules):
    assert [rule for rule, *_ in places(check(text=WITH_HINTS, **form))] == [f"COPYGEC_{r}" for r in rules]


def test_a_hint_counts_the_markup_and_never_covers_it(check):
    annotation = [{"text": "他常常帮"}, {"markup": "<b>"}, {"text": "忙我，想参观他。"}]
    assert places(check(data=json.dumps({"annotation": annotation}), level="picky")) == [
        ("COPYGEC_HINT", 11, 2)
    ]


def test_language_tool_python_leaves_a_hint_as_it_is(url):
    with language_tool_python.LanguageTool("zh-CN", remote_server=url) as tool:
        tool.picky = True
        assert len(tool.check(WITH_HINTS)) == 3
        assert tool.correct(WITH_HINTS) == WITH_HINTS.replace("心", "兴")


def test_a_server_without_hints_sends_none(serve):
    address, form = serve(has_hints=False), {"text": WITH_HINTS, "language": "zh", "level": "picky"}
    assert places(requests.post(f"{address}/v2/check", form)) == [("COPYGEC_S", 12, 1)]
    assert requests.post(f"{address}/review/text", form).json()["hints"] == []


def test_the_page_gets_a_rules_hint_without_its_advice_too(scripted):
    corrector = scripted().with_rules(rules=[{"pattern": "点选", "reason": "请改成单击。"}])
    [hint] = review(corrector, plain_text("请点选按钮。"), has_hints=True)["hints"]
    assert hint["reason"]["zh"] == "请改成单击。"
    assert hint["bareReason"]["zh"] == "“点选”这里可能有问题，但模型不确定。"
