"""Writes an upload into a farm's database."""

import datetime
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePath

import pandas as pd

from ..events.ledger import Ledger, new_rows, repeats_of
from ..events.log import OCCASION, log_of
from ..events.rows import among
from ..records.values.tags import tag_key
from . import event_table, herds
from .adding import Addition
from .contents import Contents
from .farm import Farm
from .imports import HerdChange, Import, answers_in, changed_tests, with_herds_as, write_import


def save_upload(
    database: sqlite3.Connection,
    contents: Contents,
    before: Farm,
    addition: Addition,
    files: Mapping[str, str],
    spare_ids: Mapping[str, str],
) -> Import:
    """`files` has each name by its digest. A new herd takes its id from `spare_ids` if it can."""
    records, farm, names = addition
    ids = {herd.name: herd.id for herd in farm.roster}
    touched = list(
        dict.fromkeys([*records.added["herd"].unique(), *records.events["herd"].unique()])
    )
    started = [herd for herd in touched if herd not in ids]
    spare = {name: id for name, id in spare_ids.items() if id not in ids.values()}
    ids |= {herd: herds.start_herd(database, spare.get(herd)) for herd in started}

    events = records.events
    rows = new_rows(events, events["herd"].map(ids), events["source"])
    overruled = farm.ledger.overruled(rows)
    changes = _with_events(changed_tests(records, before.tests), rows, overruled, farm.ledger)
    saved = Import(
        0,
        datetime.datetime.now().astimezone().replace(microsecond=0),
        [PurePath(name).name for name in files.values()],
        # So that the same file can be read again, once its names have been explained.
        [] if records.unknown_events else list(files),
        [replace(change, is_new_herd=change.herd in started) for change in changes],
        answers_in(records),
        event_table.mark_of(database)[0],
    )
    if len(records.added):
        contents.write_tests(database, records.table, ids)
    number = write_import(database, saved.with_herds_as(ids), with_herds_as(records.added, ids))

    rows = _in_place_of_old(database, rows.drop(overruled.index), farm, files)
    unseen = farm.ledger.unseen(rows)
    event_table.append(database, unseen.assign(herd=unseen["herd"].map(ids)))
    event_table.note_upload(database, number, [*rows["id"].tolist(), *overruled])
    for herd in touched:
        used = [name for name, meant in names.items() if tag_key(meant) == tag_key(herd)]
        is_new_name = herd in started or herd == records.unnamed_became
        for name in dict.fromkeys([*[herd] * is_new_name, *used] or [""]):
            herds.give_name(database, ids[herd], name, number)
    return replace(saved, number=number)


def _with_events(
    changes: list[HerdChange], rows: pd.DataFrame, overruled: pd.Series, ledger: Ledger
) -> list[HerdChange]:
    by_herd = {change.herd: change for change in changes}
    unseen = ledger.unseen(rows)
    news = unseen.index.difference(overruled.index.union(repeats_of(ledger.standing, unseen).index))
    events, labels = log_of(rows)
    is_new = pd.Series(events.index.isin(labels[news]), events.index)
    for herd, new in is_new.groupby(events["herd"]):
        change = by_herd.get(herd, HerdChange(herd))
        by_herd[herd] = replace(change, events=len(new), new_events=int(new.sum()))
    return list(by_herd.values())


def _in_place_of_old(
    database: sqlite3.Connection, rows: pd.DataFrame, farm: Farm, files: Mapping[str, str]
) -> pd.DataFrame:
    """A file that is read again supersedes what version 2 had merged its rows into.

    A longer milk date stays, since it may have come from another file of that upload.
    """
    uploads = [added.number for added in farm.imports if files.keys() & added.digests]
    numbers = [n for upload in uploads for n in event_table.numbers_of_upload(database, upload)]
    old = farm.ledger.standing
    old = old[old.index.isin(numbers) & ~among(old["id"], rows["id"])]
    if old.empty:
        return rows
    latest = rows.groupby(OCCASION, observed=True)["milk_ok_date"].transform("max")
    fresh = farm.ledger.unseen(rows.assign(latest=latest))
    pairs = fresh.drop_duplicates(OCCASION).reset_index(names="row")[[*OCCASION, "row", "latest"]]
    pairs = pairs.merge(old, on=OCCASION)
    pairs = pairs[pairs["milk_ok_date"].isna() | (pairs["milk_ok_date"] <= pairs["latest"])]
    replaced = pairs.groupby("row")["id"].agg(" ".join)
    return rows.assign(supersedes=replaced.reindex(rows.index).fillna("").astype(str))
