import pytest


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty current folder with a cache of its own, and plain output 80 columns wide."""
    folder = (tmp_path / "project").resolve()
    folder.mkdir()
    (folder / "pyproject.toml").write_text("")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SLT_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("COLUMNS", "80")
    for name in "FORCE_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE", "GITHUB_WORKSPACE":
        monkeypatch.delenv(name, raising=False)
    return folder
