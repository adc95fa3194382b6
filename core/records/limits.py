"""How much input is accepted."""

from dataclasses import dataclass

from ..errors import InputError

MEGABYTE = 1_000_000
# Records pack to about a tenth of their size, and the wordiest formats to a fiftieth.
FREE_BYTES, MOST_PACKED = 5 * MEGABYTE, 100
# Past these, each row needs a byte of the file as given, and each cell a byte of it unpacked.
FREE_ROWS, FREE_CELLS = 150_000, 4_000_000
# As in Excel.
LONGEST_CELL = 32_767


@dataclass(frozen=True)
class Limits:
    """The most that one upload may hold, after unpacking."""

    megabytes: int = 200
    """Of all its files. It also allows half a million cells for each."""
    rows: int = 2_000_000
    """Of all its sheets. Where a row holds several counts, each is a row."""
    columns: int = 1_000
    """Of any one sheet."""

    @property
    def bytes_to_read(self) -> int:
        """One more than the limit, which is enough to refuse a larger file."""
        return self.megabytes * MEGABYTE + 1


class Allowance:
    """Counts an upload against its limits, and refuses it as soon as one is passed.

    A small upload has less, so that it cannot cost what a large one does.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._received = self._bytes = self._rows = self._cells = 0

    def receive(self, size: int) -> None:
        """Count a file as it was given, before any unpacking."""
        self._received += size

    @property
    def bytes_left(self) -> int:
        in_proportion = FREE_BYTES + MOST_PACKED * self._received
        return min(self.limits.megabytes * MEGABYTE, in_proportion) - self._bytes

    def spend_bytes(self, name: str, size: int) -> None:
        self.check_bytes(name, size)
        self._bytes += size

    def check_bytes(self, name: str, size: int) -> None:
        if self._bytes + size > self.limits.megabytes * MEGABYTE:
            raise _past_limit(name, f"{self.limits.megabytes:,} MB after unpacking")
        if size > self.bytes_left:
            raise _packed_too_tightly(name)

    def spend_sheet(self, name: str, rows: int, columns: int) -> None:
        self.check_sheet(name, rows, columns)
        self._rows += rows
        self._cells += rows * columns

    def check_sheet(self, name: str, rows: int, columns: int) -> None:
        if columns > self.limits.columns:
            raise _past_limit(name, f"{self.limits.columns:,} columns")
        if self._rows + rows > self.limits.rows:
            raise _past_limit(name, f"{self.limits.rows:,} rows")
        if self._rows + rows > FREE_ROWS + self._received:
            raise _packed_too_tightly(name)
        # Blank cells cost memory too. A full file within the size limit has fewer than this.
        if self._cells + rows * columns > self.limits.megabytes * MEGABYTE // 2:
            raise _past_limit(name, f"{self.limits.megabytes / 2:,g} million cells")
        if self._cells + rows * columns > FREE_CELLS + self._bytes:
            raise InputError(
                f"{name} spans {rows:,} rows and {columns:,} columns, but is nearly all blank, "
                "which is past the limit of blank cells. Delete whatever lies outside its table."
            )


def cell_too_long(name: str) -> InputError:
    return _past_limit(name, f"{LONGEST_CELL:,} characters in one cell")


def _packed_too_tightly(name: str) -> InputError:
    return InputError(
        f"{name} unpacks to far more than its size, which is past the limit. If it really holds "
        "records, unpack it first, or save them alone as CSV."
    )


def _past_limit(name: str, limit: str) -> InputError:
    return InputError(f"{name} takes this upload past the limit of {limit}.")
