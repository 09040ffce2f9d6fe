"""Starting the system's own browsers, with their telemetry off and no way to look up another host."""

import shutil

import pytest

_PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}
_OPTIONS = {
    # Playwright itself turns off the background networking, the updates and the reports.
    "chromium": {"args": ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]},
    "firefox": {
        "channel": "moz-firefox",  # A stock Firefox, over WebDriver BiDi. The default needs a patched one.
        "firefox_user_prefs": {
            "network.proxy.type": 0,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "app.normandy.enabled": False,
            "browser.region.update.enabled": False,
            "dom.push.connection.enabled": False,
            "toolkit.telemetry.enabled": False,
            "browser.download.alwaysOpenPanel": False,  # It would take the keyboard from later tests.
            "dom.events.testing.asyncClipboard": True,  # The tests may read the clipboard.
        },
    },
}


def launch(playwright, name, downloads):
    path = next(filter(None, map(shutil.which, _PROGRAMS[name])), None)
    if path is None:
        pytest.skip(f"needs {name} on PATH; on Debian, apt install {_PROGRAMS[name][0]}")
    return getattr(playwright, name).launch(executable_path=path, downloads_path=downloads, **_OPTIONS[name])


def only(*screens):
    """For a test that the other screens would add nothing to."""
    return pytest.mark.parametrize("screen", screens)
