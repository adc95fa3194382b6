"""How much input is accepted."""

from dataclasses import dataclass

from ..errors import InputError

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    """The most that one upload may hold, after unpacking."""

    megabytes: int = 200
    rows: int = 2_000_000
    columns: int = 1_000

    @property
    def bytes_to_read(self) -> int:
        """One more than the limit, which is enough to refuse a larger file."""
        return self.megabytes * MEGABYTE + 1


class Allowance:
    """Counts an upload against its limits, and refuses it as soon as one is passed."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.bytes_left = limits.megabytes * MEGABYTE
        self._rows = 0

    def spend_bytes(self, name: str, size: int) -> None:
        self.check_bytes(name, size)
        self.bytes_left -= size

    def check_bytes(self, name: str, size: int) -> None:
        if size > self.bytes_left:
            raise _past_limit(name, f"{self.limits.megabytes:,} MB after unpacking")

    def spend_sheet(self, name: str, rows: int, columns: int) -> None:
        self.check_sheet(name, rows, columns)
        self._rows += rows

    def check_sheet(self, name: str, rows: int, columns: int) -> None:
        if columns > self.limits.columns:
            raise _past_limit(name, f"{self.limits.columns:,} columns")
        if self._rows + rows > self.limits.rows:
            raise _past_limit(name, f"{self.limits.rows:,} rows")
        # Blank cells cost memory too. A full file within the size limit has fewer than this.
        if rows * columns > self.limits.megabytes * MEGABYTE // 2:
            raise _past_limit(name, f"{self.limits.megabytes // 2:,} million cells")


def _past_limit(name: str, limit: str) -> InputError:
    return InputError(f"{name} takes this upload past the limit of {limit}.")
