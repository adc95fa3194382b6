"""Where Herdlens runs: wherever every library that it needs is published.

Installing reads this first, in whatever Python it was started with, so it imports no other part.
"""

from __future__ import annotations

import ctypes
import platform
import sys
import sysconfig

OLDEST, NEWEST = (3, 11), (3, 14)
NOT_PUBLISHED = "Herdlens cannot run {}, because ONNX Runtime or PyTorch is not published for it."


def refusal(python: tuple[int, int], system: str, processor: str) -> str | None:
    """Why it cannot run there. `processor` is the one that Python was built for."""
    if not OLDEST <= python <= NEWEST:
        return "Herdlens needs Python {}.{} to {}.{}, and this is {}.{}.".format(
            *OLDEST, *NEWEST, *python
        )
    if system == "darwin" and processor != "arm64":
        advice = " On Apple silicon, install a Python that is built for it."
        return NOT_PUBLISHED.format("on an Intel Mac") + advice
    if system == "win32" and processor != "amd64":
        advice = " Use 64-bit Python on an Intel or AMD processor."
        return NOT_PUBLISHED.format("on ARM or 32-bit Windows") + advice
    if system == "linux" and processor not in ("x86_64", "aarch64"):
        return NOT_PUBLISHED.format(f"on Linux for {processor}")
    return None


def refusal_here() -> str | None:
    processor = platform.machine()
    if sys.platform == "win32":
        # `machine` names the hardware, and an ARM PC can run the Intel build.
        processor = sysconfig.get_platform().rpartition("-")[2]
    return refusal(sys.version_info[:2], sys.platform, processor) or _missing_runtime()


def _missing_runtime() -> str | None:
    try:
        if sys.platform == "win32":
            ctypes.WinDLL("msvcp140.dll")
    except OSError:
        return (
            "Herdlens needs Microsoft's Visual C++ runtime. Install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again."
        )
    return None


if __name__ == "__main__":
    sys.exit(refusal_here())
