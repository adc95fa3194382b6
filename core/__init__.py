"""Herdlens without the dashboard: plain Python that the pages and the commands share."""

from .privacy import keep_private

__version__ = "0.2.0"

# Every way into Herdlens passes here, before any of its modules can import a library.
keep_private()
