"""Stops the libraries that Herdlens uses from reporting to their makers."""

import os
import sys

# Each library reads its switch once, on import. hf-xet obeys the hub's.
SWITCHES = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


def keep_private() -> None:
    """Turn telemetry off in this process and its children, without importing anything."""
    os.environ.update(SWITCHES)
    # A host program may have imported these already, and then the switches come too late.
    if onnxruntime := sys.modules.get("onnxruntime"):
        onnxruntime.disable_telemetry_events()
    if hub_settings := sys.modules.get("huggingface_hub.constants"):
        vars(hub_settings)["HF_HUB_DISABLE_TELEMETRY"] = True
    # Streamlit asks Amazon for this computer's public address, and has no setting against it.
    if addresses := sys.modules.get("streamlit.net_util"):
        vars(addresses)["get_external_ip"] = lambda: None
