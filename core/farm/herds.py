"""A farm's herds. Each is an id, and its name is worked out from the names that it has been given.

A name that came with an upload leaves with it, so an undo takes back a renaming too.
"""

import json
import secrets
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..records.values.tags import tag_key
from .settings import values_from_saved


@dataclass(frozen=True)
class Herd:
    id: str
    name: str
    """The user's latest name for it, or else the first that a file gave. It can be blank."""
    names: tuple[str, ...] = ()
    """Every name that has meant it."""
    names_in_files: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those in which it differs from the farm's defaults."""


def read_herds(database: sqlite3.Connection) -> list[Herd]:
    given: dict[str, list[tuple[str, bool]]] = {}
    for herd, name, in_file in database.execute(
        "SELECT herd, name, upload IS NOT NULL FROM herd_names ORDER BY number"
    ):
        given.setdefault(herd, []).append((str(name), in_file))
    settings, taken = dict(database.execute("SELECT id, settings FROM herds")), set[str]()
    herds: list[Herd] = []
    for id, names in given.items():
        of_files = [name for name, in_file in names if in_file]
        typed = [name for name, in_file in names if not in_file]
        name = next(filter(None, [*typed[-1:], *of_files]), "")
        # An undo can leave two herds without a name.
        while tag_key(name) in taken:
            name = f"{name} ({len(herds) + 1})".strip()
        taken.add(tag_key(name))
        own = values_from_saved(json.loads(settings[id]))
        every, of_files = (list(dict.fromkeys(n)) for n in ([name, *of_files, *typed], of_files))
        herds.append(Herd(id, name, tuple(every), tuple(of_files), own))
    return herds


def start_herd(database: sqlite3.Connection, id: str | None = None) -> str:
    """It exists once it has been given a name, even a blank one."""
    id = secrets.token_hex(6) if id is None else id
    database.execute("INSERT OR IGNORE INTO herds VALUES (?, '{}')", [id])
    return id


def give_name(database: sqlite3.Connection, id: str, name: str, upload: int | None = None) -> None:
    """With no `upload`, it is the user who gives it."""
    database.execute("INSERT INTO herd_names VALUES (NULL, ?, ?, ?)", [id, name, upload])


def release_name(database: sqlite3.Connection, name: str) -> None:
    """So that what the user once called one herd can be another's name."""
    typed = database.execute("SELECT number, name FROM herd_names WHERE upload IS NULL").fetchall()
    numbers = [[number] for number, former in typed if name and tag_key(former) == tag_key(name)]
    database.executemany("DELETE FROM herd_names WHERE number = ?", numbers)


def change_own_settings(
    database: sqlite3.Connection, id: str, saved: Mapping[str, Any], without: Collection[str] = ()
) -> None:
    ((text,),) = database.execute("SELECT settings FROM herds WHERE id = ?", [id])
    own = {name: value for name, value in json.loads(text).items() if name not in without}
    database.execute(
        "UPDATE herds SET settings = ? WHERE id = ?", [json.dumps({**own, **saved}), id]
    )


def drop_names(database: sqlite3.Connection, id: str) -> None:
    database.execute("DELETE FROM herd_names WHERE herd = ?", [id])


def drop_nameless(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM herds WHERE id NOT IN (SELECT herd FROM herd_names)")
