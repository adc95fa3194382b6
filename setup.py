"""Stops an install that cannot work, before gigabytes are fetched. See also pyproject.toml."""

import runpy

from setuptools import setup

if reason := runpy.run_path("core/platforms.py")["refusal_here"]():
    raise SystemExit(reason)
setup()
