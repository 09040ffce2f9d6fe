"""Fetching the encoder, from a mock of the hub on loopback."""

import hashlib
import os
import shutil
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch

from copygec.errors import InputError
from copygec.network import hub
from copygec.network.bert_files import BertFiles

pytestmark = pytest.mark.slow
NAME, COMMIT = "someone/tiny-bert", "c0ffee00" * 5
SLOW = bytes(700_000)


@pytest.fixture
def mirror(tiny_bert, tmp_path, monkeypatch):
    """It serves the tiny BERT. `stalls` names a request at which it goes silent.

    `dribble` is how many pieces of the weights it sends, at 100 KB a second, before it goes silent.
    """
    done = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            file = self.path.rpartition("/")[2]
            server.requests.append(self.path)
            if server.stalls == f"{self.command} {file}":
                done.wait()
                return
            is_slow = server.dribble and file == "model.safetensors"
            data = SLOW if is_slow else (tiny_bert / file).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            if self.command == "GET" and is_slow:
                for start in range(0, server.dribble * 10_000, 10_000):
                    self.wfile.write(data[start : start + 10_000])
                    time.sleep(0.1)
                done.wait()
            elif self.command == "GET":
                self.wfile.write(data)

        do_GET = do_HEAD

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.stalls, server.dribble = [], None, 0
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for name, value in {"ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HUB_OFFLINE": "0"}.items():
        monkeypatch.setenv(f"HF_{name}", value)
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
    monkeypatch.delenv("HF_HUB_DOWNLOAD_TIMEOUT", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(hub.constants, "HF_HUB_DOWNLOAD_TIMEOUT", 1)
    yield server
    done.set()
    server.shutdown()
    server.server_close()


def test_the_pinned_revision_is_fetched_once_and_damage_to_it_is_named(mirror, tiny_bert):
    local = BertFiles(str(tiny_bert))
    fetched = BertFiles(NAME, COMMIT, local.checksums())
    assert torch.equal(fetched["cls.predictions.bias"], local["cls.predictions.bias"])
    assert mirror.requests and all(f"/{NAME}/resolve/{COMMIT}/" in path for path in mirror.requests)
    mirror.requests.clear()
    assert BertFiles(NAME).revision == COMMIT and not mirror.requests
    with hub.cached(NAME, "model.safetensors", COMMIT).open("r+b") as file:
        file.seek(-9000, 2)
        file.write(b"damage")
    for pin in (COMMIT, local.checksums()), ():
        with pytest.raises(InputError, match=r"model\.safetensors: this file is damaged.*delete .*blobs"):
            BertFiles(NAME, *pin)


@pytest.mark.parametrize("stalls", ["HEAD config.json", "GET config.json"])
def test_a_hub_that_stalls_is_given_up_on(mirror, monkeypatch, stalls):
    mirror.stalls = stalls
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "9999")
    monkeypatch.setattr(hub, "_PATIENCE", 4)
    with pytest.raises(InputError, match=r"sent nothing for 4 s.*HF_ENDPOINT.*local folder.*--model small"):
        BertFiles(NAME)


def test_a_slow_download_outlasts_our_patience_and_shows_progress(mirror, monkeypatch, capsys):
    mirror.dribble = 70
    monkeypatch.setattr(hub, "_PATIENCE", 6)
    assert hub.fetch(NAME, "model.safetensors", COMMIT, is_large=True).read_bytes() == SLOW
    assert f"fetching {NAME}/model.safetensors: 0." in capsys.readouterr().err


def test_a_download_that_stalls_leaves_no_partial_file(mirror, monkeypatch, tmp_path):
    blobs = tmp_path / "hub/models--someone--tiny-bert/blobs"
    blobs.mkdir(parents=True)
    for name in "abandoned", "anothers":
        (blobs / f"{name}.0.incomplete").touch()
    os.utime(blobs / "abandoned.0.incomplete", (0, 0))
    mirror.dribble = 5
    monkeypatch.setattr(hub, "_PATIENCE", 4)
    with pytest.raises(hub.HubError, match="sent nothing"):
        hub.fetch(NAME, "model.safetensors", COMMIT, is_large=True)
    assert [path.name for path in blobs.iterdir()] == ["anothers.0.incomplete"]


def test_a_mirror_that_always_breaks_off_and_cannot_resume_is_given_up_on(mirror, monkeypatch, tmp_path):
    mirror.dribble = 15
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "1")
    monkeypatch.setattr(hub, "_MOST_RESTARTS", 1)
    with pytest.raises(hub.HubError, match="broke off 2 times"):
        hub.fetch(NAME, "model.safetensors", COMMIT, is_large=True)
    assert not list(tmp_path.rglob("*.incomplete"))


def test_weights_in_the_shared_store_are_checked_by_their_own_name(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(tmp_path))
    snapshot = tmp_path / "models--someone--tiny-bert/snapshots" / COMMIT
    shutil.copytree(tiny_bert, snapshot)
    weights, stored = snapshot / "model.safetensors", tmp_path / ("e7" * 32)
    blob = tmp_path / hashlib.sha256(weights.read_bytes()).hexdigest()
    blob.symlink_to(weights.rename(stored))
    weights.symlink_to(blob)
    assert BertFiles(NAME).revision == COMMIT
    stored.write_bytes(stored.read_bytes()[:-4] + b"oops")
    with pytest.raises(InputError, match="this file is damaged"):
        BertFiles(NAME)


def test_offline_mode_fails_without_a_request(mirror, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(InputError, match="is not cached"):
        BertFiles(NAME)
    assert not mirror.requests
