import asyncio
import http.client
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from urllib.parse import urlencode

import pytest
import requests

from copygec.server import batcher
from copygec.server.batcher import Batcher


def together(corrector, *jobs):
    async def run():
        queue = Batcher(corrector)
        return await asyncio.gather(*(queue.correct(*job) for job in jobs), return_exceptions=True)

    return asyncio.run(run())


def post(url, text):
    return requests.post(f"{url}/v2/check", {"language": "zh-CN", "text": text}, timeout=30)


def test_concurrent_texts_share_a_batch_for_each_script(corrector, search):
    found = together(corrector, ("高心", "auto"), ("很高心", "traditional"), ("我很高心", "auto"))
    assert [(edit.start, edit.replacement) for (edit,) in found] == [(1, "兴"), (2, "興"), (3, "兴")]
    assert search.batches == [["高心", "我很高心"], ["很高心"]]


def test_one_failing_text_spares_the_rest_of_its_batch(corrector):
    failed, (edit,) = together(corrector, ("炸", "auto"), ("高心", "auto"))
    assert isinstance(failed, RuntimeError)
    assert edit.replacement == "兴"


def test_a_short_text_overtakes_a_long_one_whose_result_is_unchanged(corrector, search):
    text = "今天天气很好。我很高心。\r\n" * 1000
    long, _ = together(corrector, (text, "auto"), ("你好", "auto"))
    assert search.batches[1] == ["你好"]
    assert len(search.batches) > 3
    assert tuple(long) == corrector.correct(text).edits


@pytest.mark.parametrize(("limit", "value"), [("MOST_REQUESTS", 1), ("MOST_QUEUED_CHARACTERS", 7)])
def test_a_full_queue_gets_503_and_then_recovers(serve, search, monkeypatch, limit, value):
    monkeypatch.setattr(batcher, limit, value)
    url = serve()
    search.free.clear()
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(post, url, "我很高心。")
        assert search.entered.wait(30)
        refused = post(url, "我很高心。")
        search.free.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
    assert first.result().status_code == post(url, "我很高心。").status_code == 200


def test_a_client_that_leaves_gives_up_the_rest_of_its_text(serve, search, caplog):
    url = serve()
    search.free.clear()
    client = http.client.HTTPConnection(url.removeprefix("http://"))
    client.request("POST", "/v2/check", urlencode({"language": "auto", "text": "你好。\n" * 1500 + "再见。"}))
    assert search.entered.wait(30)
    client.close()
    requests.get(f"{url}/v2/languages")  # By its reply, the server has seen the other connection close.
    search.free.set()
    for _ in range(2):
        assert post(url, "高心").json()["matches"]
    assert "再见。" not in chain(*search.batches)
    assert caplog.text == ""


def test_32_clients_each_get_their_own_replies(url):
    with ThreadPoolExecutor(32) as pool:
        replies = pool.map(lambda i: post(url, " " * i + "高心").json(), range(128))
        assert [[match["offset"] for match in reply["matches"]] for reply in replies] == [
            [i + 1] for i in range(128)
        ]
