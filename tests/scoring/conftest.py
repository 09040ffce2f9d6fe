import pytest


@pytest.fixture
def write(tmp_path):
    """Save text as a file in a scratch folder, and return its path."""

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return str(path)

    return save
