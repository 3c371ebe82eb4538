"""The format of a file of settings, by its name."""

from pathlib import Path

from symscout.agents.formats.config import Config
from symscout.agents.formats.jsonc import JsonConfig
from symscout.agents.formats.toml import TomlConfig


def config_of(path: Path, text: str) -> Config:
    return TomlConfig(text) if path.suffix == ".toml" else JsonConfig(text)
