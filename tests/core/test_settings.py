"""Where settings come from, and which source wins."""

import platformdirs
import pytest

from symscout.core.preferences import Preferences
from tests.operations.shop import failure


def load_settings(root, overrides):
    return Preferences(overrides).settings(root)


def test_each_source_overrides_the_weaker_ones(project, tmp_path, monkeypatch):
    def alpha(**overrides):
        return load_settings(project.root, overrides).hybrid_alpha

    assert alpha() == 0.5
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "config.toml").write_text("hybrid_alpha = 0.1")
    assert alpha() == 0.1
    project.write({".symscout.toml": "hybrid_alpha = 0.2"})
    assert alpha() == 0.2
    monkeypatch.setenv("SYMSCOUT_HYBRID_ALPHA", "0.3")
    assert alpha() == 0.3
    assert alpha(hybrid_alpha=0.4) == 0.4


def test_without_a_home_the_users_file_is_in_the_platforms_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("SYMSCOUT_HOME")
    folder = platformdirs.user_config_path("symscout", appauthor=False, ensure_exists=True)
    (folder / "config.toml").write_text('home = "~/indexes"')
    assert load_settings(None, {}).home == tmp_path / "user" / "indexes"


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("daemon", "0", False),
        ("port", "0", 0),
        ("port", "", 17800),
        ("exclude_patterns", "*.md, docs/", ["*.md", "docs/"]),
        ("exclude_patterns", '["a,b"]', ["a,b"]),
    ],
)
def test_variables(monkeypatch, name, text, value):
    monkeypatch.setenv(f"SYMSCOUT_{name.upper()}", text)
    assert getattr(load_settings(None, {}), name) == value


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("SYMSCOUT_WORKERS", "many")
    assert "SYMSCOUT_WORKERS" in failure(load_settings, None, {}).message


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("hybrid_alfa = 1", "'hybrid_alpha'"),
        ("hybrid_alpha = 2", "'hybrid_alpha'"),
        ("exclude_patterns = ['a\\']", "'exclude_patterns'"),
        ("home = 'here'", "may not set 'home'"),
        ("allow_any_root = true", "may not set"),
        ("= 1", "line 1"),
        (b"\xff", "Cannot read"),
    ],
)
def test_a_fault_in_a_file_names_the_file_and_the_fault(project, content, advice):
    error = failure(load_settings, project.write({".symscout.toml": content}).root, {})
    assert error.code == "invalid_argument"
    assert ".symscout.toml" in error.message
    assert advice in str(error)
