import pytest

from slt_symbolic.checking.errors import InputError
from slt_symbolic.checking.settings import load_settings


def test_paths_are_relative_to_the_file_and_flags_win(tmp_path):
    (tmp_path / "d").mkdir()
    text = '[tool.slt]\r\nderivations = ["d"]\r\nseed = 3\r\ndigits = 80\r\n'
    (tmp_path / "pyproject.toml").write_bytes(text.encode("utf-8-sig"))
    settings = load_settings(tmp_path / "d").overridden(seed=0, digits=None)
    assert settings.derivations == ((tmp_path / "d").resolve(),)
    assert (settings.seed, settings.digits, settings.samples) == (0, 80, 300)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tool.slt]\nsample = 3", "no setting 'sample'. Did you mean samples?"),
        ("[tool.slt]\nsamples = true", "samples must be a whole number"),
        ("[tool.slt]\ndigits = 1000000000", "digits must be a whole number from 1 to 10000"),
        ("[tool.slt]\ncache = 'no'", "cache must be true or false"),
        ("[tool.slt]\nderivations = [1]", "a path or a list of paths"),
        ("[tool.slt]\nderivations = 'gone'", "gone, which does not exist"),
        ("[tool]\nslt = 1", "must be a table"),
        ("[tool.slt]\nseed =", "cannot read the settings"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file(tmp_path, text, message):
    (tmp_path / "pyproject.toml").write_text(text)
    with pytest.raises(InputError) as caught:
        load_settings(tmp_path)
    assert message in str(caught.value)
    assert caught.value.fault.source.file.endswith("pyproject.toml")
