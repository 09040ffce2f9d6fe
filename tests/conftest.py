from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of public corpora and reference scores beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public corpora and reference scores in ../shared")
    return folder
