import asyncio
import http.client
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from threading import Event
from urllib.parse import urlencode

import pytest
import requests

from copygec.server import batcher
from copygec.server.batcher import Batcher


def together(corrector, search, *texts):
    """The edits of each text, when all of them have queued while the model was busy."""

    async def run():
        queue = Batcher(corrector)

        def correct(text):
            return asyncio.create_task(
                queue.run(len(text), lambda taking_turns: taking_turns.correct(text).edits)
            )

        search.free.clear()
        tasks = [correct("忙")]
        assert await asyncio.to_thread(search.entered.wait, 30)
        for waiting, text in enumerate(texts):
            tasks.append(correct(text))
            async with asyncio.timeout(30):
                while len(queue._turns) == waiting:
                    await asyncio.sleep(0.001)
        search.free.set()
        return (await asyncio.gather(*tasks, return_exceptions=True))[1:]

    return asyncio.run(run())


def prose(length, stop):
    """One line in which no two sentences are alike."""
    return "".join(f"第{i}天我很高心{stop}" for i in range(length))[:length]


def post(url, text):
    return requests.post(f"{url}/v2/check", {"language": "zh-CN", "text": text}, timeout=30)


def test_concurrent_texts_share_a_batch_and_keep_their_scripts(corrector, search):
    found = together(corrector, search, "高心", "我們高心", "我很高心")
    assert [(edit.start, edit.replacement) for (edit,) in found] == [(1, "兴"), (3, "興"), (3, "兴")]
    assert search.batches[1:] == [["高心", "我们高心", "我很高心"]]


def test_one_failing_text_spares_the_rest_of_its_batch(corrector, search):
    failed, (edit,) = together(corrector, search, "炸", "高心")
    assert isinstance(failed, RuntimeError)
    assert edit.replacement == "兴"


@pytest.mark.parametrize("stop", ["。\r\n", "。", ""])
def test_a_short_text_overtakes_a_long_one_whose_result_is_unchanged(corrector, search, stop):
    text = prose(5000, stop)
    long, _ = together(corrector, search, text, "你好")
    assert "你好" in chain(*search.batches[:3])
    assert len(search.batches) > 4
    assert long == corrector.correct(text).edits


def test_a_line_after_a_long_traditional_text_is_fixed_in_its_script(url):
    text = "我們喜歡學習漢語。" * 446 + "謝謝。\n我很高心。"
    assert text.index("\n") == 4017
    assert [match["replacements"][0]["value"] for match in post(url, text).json()["matches"]] == ["興"]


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


@pytest.mark.parametrize("stop", ["。", ""])
def test_a_client_that_leaves_gives_up_the_rest_of_its_line(serve, search, caplog, monkeypatch, stop):
    abandoned = []
    monkeypatch.setattr("copygec.server.batcher.Event", lambda: abandoned.append(Event()) or abandoned[-1])
    url = serve()
    search.free.clear()
    client = http.client.HTTPConnection(url.removeprefix("http://"))
    client.request("POST", "/v2/check", urlencode({"language": "auto", "text": prose(20_000, stop)}))
    assert search.entered.wait(30)
    client.close()
    assert abandoned[0].wait(30)
    search.free.set()
    for _ in range(2):
        assert post(url, "高心").json()["matches"]
    assert sum(map(len, chain(*search.batches))) <= 1000 + 2 * len("高心")
    assert caplog.text == ""


def test_32_clients_each_get_their_own_replies(url):
    with ThreadPoolExecutor(32) as pool:
        replies = pool.map(lambda i: post(url, " " * i + "高心").json(), range(128))
        assert [[match["offset"] for match in reply["matches"]] for reply in replies] == [
            [i + 1] for i in range(128)
        ]
