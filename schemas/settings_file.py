"""Settings from a TOML file and from `--set`."""

import difflib
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo

from matinee.errors import InputError
from schemas.settings import Settings


def load_settings(config: Path | None = None, overrides: Sequence[str] = ()) -> Settings:
    values = _read(config) if config else {}
    _anchor_paths(values, Settings, config.parent if config else Path())
    fields = dict(dotted_fields(Settings))
    for override in overrides:
        name, equals, text = (part.strip() for part in override.partition("="))
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, as in --set segments.k=5; it was given {override!r}.")
        *sections, last = name.split(".")
        table = values
        for section in sections:
            table = table.setdefault(section, {})
            if not isinstance(table, dict):
                raise InputError(_unknown(name))
        table[last] = _value(text, fields.get(name))
    _anchor_paths(values, Settings, Path())
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise InputError("\n".join(_explain(fault) for fault in error.errors()[:5])) from None


def dotted_fields(model: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, FieldInfo]]:
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from dotted_fields(type(field.default), f"{prefix}{name}.")
        else:
            yield prefix + name, field


def _anchor_paths(values: dict[str, Any], model: type[BaseModel], folder: Path) -> None:
    """Makes each path absolute, taking a relative one from `folder`. An empty text means no file."""
    for name, field in model.model_fields.items():
        value = values.get(name)
        if isinstance(field.default, BaseModel) and isinstance(value, dict):
            _anchor_paths(value, type(field.default), folder)
        elif field.annotation == Path | None and isinstance(value, str):
            values[name] = (folder / _from_home(value)).absolute() if value else None


def _from_home(path: str) -> Path:
    """Only `~/` is expanded: a file's own name can start with a tilde."""
    return Path(path).expanduser() if path.startswith("~/") else Path(path)


def _read(config: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(config.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read the settings file {config}: {error.strerror}.") from None
    except UnicodeError:
        raise InputError(f"The settings file {config} is not UTF-8 text.\nSave it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The settings file {config} is not valid TOML: {error}.") from None


def _value(text: str, field: FieldInfo | None) -> Any:
    """Plain values stay text for pydantic to convert, so `007` survives. A list can be written `a,b`."""
    if text.startswith(("[", "{", '"', "'")):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            text = text.strip("[]")
    if field is not None and isinstance(field.default, tuple | list):
        return [item.strip() for item in text.split(",") if item.strip()]
    return text


def _explain(fault: Any) -> str:
    name, given = ".".join(str(part) for part in fault["loc"]), fault["input"]
    if fault["type"] == "extra_forbidden":
        while isinstance(given, dict) and given:
            key, given = next(iter(given.items()))
            name += f".{key}"
        return _unknown(name)
    message = fault["msg"].removeprefix("Value error, ")
    return f"Settings {name}: {message}." if isinstance(given, dict) else f"Setting {name} is {given!r}: {message}."


def _unknown(name: str) -> str:
    names = [dotted for dotted, _ in dotted_fields(Settings)]
    same_ending = [dotted for dotted in names if dotted.split(".")[-1] == name.split(".")[-1]]
    nearest = difflib.get_close_matches(name, same_ending or names, n=1, cutoff=0)[0]
    return f"There is no setting {name}. Did you mean {nearest}?"
