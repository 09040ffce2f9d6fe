import http.client
import json

import pytest
import requests


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "either 'text' or 'data'"),
        ({"text": "好", "data": "{}"}, "either 'text' or 'data'"),
        ({"text": "好", "language": None}, "zh-CN, zh-TW or auto"),
        ({"text": "好", "language": "en-US"}, "zh-CN, zh-TW or auto"),
        ({"text": "好".encode("gb18030")}, "UTF-8"),
        ({"text": "\ud83d".encode("utf-8", "surrogatepass")}, "UTF-8"),
        ({"text": "好"} | {f"p{i}": "" for i in range(200)}, "over 100 parameters"),
        ({"data": "{"}, "not valid JSON"),
        ({"data": "[" * 100_000}, "not valid JSON"),
        ({"data": "[]"}, "must be an object"),
        ({"data": "{}"}, "must be an object"),
        ({"data": '{"text": "", "annotation": []}'}, "must be an object"),
        ({"data": '{"text": 5}'}, "needs a string"),
        ({"data": '{"text": "\\ud83d"}'}, "surrogate"),
        ({"data": '{"annotation": "好"}'}, "must be a list"),
        ({"data": '{"annotation": ["好"]}'}, "needs a string"),
        ({"data": '{"annotation": [{"text": "好", "markup": "<b>"}]}'}, "needs a string"),
        ({"data": '{"annotation": [{"markup": "<b>", "interpretAs": 0}]}'}, "needs a string"),
        ({"data": '{"annotation": [{"markup": "\\udc00"}]}'}, "surrogate"),
    ],
)
def test_bad_input_gets_one_line(check, form, cause):
    response = check(**form)
    assert response.status_code == 400
    (line,) = response.text.splitlines()
    assert cause in line


@pytest.mark.parametrize(("method", "path", "status"), [("GET", "/docs", 404), ("PUT", "/v2/check", 405)])
def test_a_wrong_route_names_the_right_ones(url, method, path, status):
    response = requests.request(method, url + path)
    assert response.status_code == status
    assert "/v2/languages" in response.text


def test_text_at_the_limit_is_checked_to_its_end_however_it_is_escaped(check):
    response = check(data=json.dumps({"text": "😀" * 99_997 + "。高心"}))
    assert [match["offset"] for match in response.json()["matches"]] == [2 * 99_997 + 2]


def test_text_past_the_limit_never_reaches_the_model(serve, search):
    address = f"{serve()}/v2/check"
    annotation = [{"text": "好"}, {"markup": "<b>", "interpretAs": "好" * 100_000}]
    for response in (
        requests.post(address, {"language": "auto", "text": "好" * 100_001}),
        requests.get(address, {"language": "auto", "text": "好" * 100_001}),
        requests.post(address, {"language": "auto", "data": json.dumps({"annotation": annotation})}),
    ):
        assert response.status_code == 413
        assert "100,001 characters" in response.text
    assert search.batches == []


def test_a_huge_body_is_refused_before_it_is_sent(url):
    connection = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)
    connection.request("POST", "/v2/check", headers={"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_all_of_a_huge_body_gets_the_refusal(url, connection, chunked):
    chunks = [b"a" * 1_000_000] * 20
    body = iter(chunks) if chunked else b"".join(chunks)
    client = http.client.HTTPConnection(url.removeprefix("http://"), timeout=30)
    client.request("POST", "/v2/check", body, {"Connection": connection})
    response = client.getresponse()
    assert (response.status, b"2,000,000 bytes" in response.read()) == (413, True)
    client.close()


def test_a_failure_is_logged_without_the_text(check, caplog):
    response = check(text="秘密炸了。")
    assert response.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "秘密" not in caplog.text + response.text


def test_a_text_with_no_full_stops_gets_a_reply_in_proportion(check):
    matches = check(text="我很高心" * 150).json()["matches"]
    assert len(matches) == 150
    assert max(len(match["sentence"]) for match in matches) <= 200
