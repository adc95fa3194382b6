"""The key that a browser must hold to open a saved farm."""

import secrets
import sqlite3

from .database import Database


def key_of(farm: Database) -> str:
    """It is made when it is first asked for."""
    with farm.reading() as database:
        found = database.execute("SELECT key FROM access").fetchone()
    if found:
        return str(found[0])
    with farm.writing() as database:
        database.execute(
            "INSERT INTO access SELECT ? WHERE NOT EXISTS (SELECT * FROM access)", [_new_key()]
        )
    return key_of(farm)


def is_key(database: sqlite3.Connection, key: str) -> bool:
    keys = database.execute("SELECT key FROM access")
    return any(secrets.compare_digest(str(own).encode(), key.encode()) for (own,) in keys)


def change_key(farm: Database) -> str:
    with farm.writing() as database:
        database.execute("DELETE FROM access")
        database.execute("INSERT INTO access VALUES (?)", [key := _new_key()])
    return key


def _new_key() -> str:
    return secrets.token_hex(16)
