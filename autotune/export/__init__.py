"""ONNX export, checked in ONNX Runtime before it is written. Needs the `onnx` extra."""

from importlib.util import find_spec

from autotune.errors import AutotuneError

if _missing := [name for name in ("onnx", "onnxruntime", "onnxscript") if find_spec(name) is None]:
    raise AutotuneError(
        f"export needs the onnx extra, and {', '.join(_missing)} is not installed; "
        "run: pip install onnx onnxruntime onnxscript"
    )

from autotune.export.exporter import Export, export_onnx

__all__ = ["Export", "export_onnx"]
