"""Writes docs/settings.md from the settings classes: `uv run python docs/write_settings.py`."""

import json
from pathlib import Path

from schemas.settings import Settings
from schemas.settings_file import dotted_fields

INTRODUCTION = """# Settings

Put settings in a TOML file and pass it with `--config`, or give one by its dotted name: `--set segments.k=5`.
`--set` wins over the file, and takes a list as `a,b`. An unknown name is an error that suggests the nearest one.
A changed setting reruns only the steps that read it, and those whose input then changes.

```toml
[values]
time_zone = "Europe/London"

[segments]
k = 5
```

[examples/textbook.toml](../examples/textbook.toml) switches off the safeguards that matinee adds to the published
recipe. This page is written by `docs/write_settings.py`.

| setting | default | meaning |
|---|---|---|
"""


def main() -> None:
    rows = [
        f"| `{name}` | {'unset' if field.default is None else f'`{json.dumps(field.default)}`'} | {meaning} |\n"
        for name, field in dotted_fields(Settings)
        for meaning in [" ".join((field.description or "").split())]
    ]
    Path(__file__).with_name("settings.md").write_text(INTRODUCTION + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
