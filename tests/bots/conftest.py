import sys

import pytest


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    """Writes modules into the current directory, and forgets them afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    written = []

    def write(module, source):
        (tmp_path / f"{module}.py").write_text(source, encoding="utf-8")
        written.append(module)

    yield write
    for module in written:
        sys.modules.pop(module, None)
