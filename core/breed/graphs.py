"""Runs a small network, written in ONNX's text format, in ONNX Runtime."""

import os
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
import onnx.numpy_helper
import onnx.parser
import onnxruntime

HEADER = '<ir_version: 10, opset_import: ["" : 21, "com.microsoft" : 1]>'
MOST_THREADS = 4
GROW_AS_ASKED = 1


@cache
def _share_one_arena() -> None:
    """Each session's own arena, or none at all, takes 90 MB more."""
    kind, memory = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(
        onnxruntime.OrtMemoryInfo("Cpu", kind, 0, memory),
        onnxruntime.OrtArenaCfg({"arena_extend_strategy": GROW_AS_ASKED}),
    )


def start_graph(text: str, weights: Mapping[str, np.ndarray]) -> onnxruntime.InferenceSession:
    """The session has its own copy of the weights, and several threads may run it at once."""
    model = onnx.parser.parse_model(HEADER + text)
    model.graph.initializer.extend(
        onnx.numpy_helper.from_array(array, name) for name, array in weights.items()
    )
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.intra_op_num_threads = min(os.cpu_count() or 1, MOST_THREADS)
    _share_one_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.enable_mem_pattern = False  # It would set memory aside for each shape of photo.
    # Sessions run in turn, and one's idle threads would take the next one's cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Through a file, because a session that is given bytes keeps them beside its own copy.
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(model, path := Path(folder, "graph.onnx"))
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
