"""`autotune inspect`."""

import logging
from typing import TYPE_CHECKING, Any

from rich.table import Table

from autotune.cli import arguments
from autotune.cli.output import console, print_json, stdout_to_stderr
from autotune.errors import cause
from autotune.terminal import printable, say

if TYPE_CHECKING:
    from autotune.pipeline.inspection import Inspection


def inspect(
    model: arguments.Model = None,
    inputs: arguments.Inputs = None,
    precision: arguments.RunPrecision = "32-true",
    device: arguments.Device = None,
    args: arguments.Args = None,
    as_json: arguments.Json = False,
) -> None:
    """List a model's sites, where it drops NHWC, and what cannot be tuned."""
    from autotune.core.options import Options

    options = Options(precision=precision)

    import torch

    from autotune.cli.models import find_device, load_model
    from autotune.pipeline.inspection import faked, inspect_model
    from autotune.torch_utils.private import FakeTensorMode

    target = find_device(device)
    with stdout_to_stderr():
        logging.getLogger(FakeTensorMode.__module__).disabled = True  # It prints tracebacks of its own.
        try:
            with torch.device("meta"):
                loaded = load_model(model, inputs=inputs, args=args, device="meta")
            with faked(loaded.model, loaded.example, target) as example:
                found, run = inspect_model(loaded.model, example, options), "fake"
        except Exception as error:
            reason = cause(error.__cause__ or error)  # The model itself may well run.
            loaded = load_model(model, inputs=inputs, args=args, device=target)
            found, run = (
                inspect_model(loaded.model, loaded.real_example(options.precision, target), options),
                "real",
            )
            say(f"A fake run was not possible, so the model ran for real. {reason}")
    data = _as_data(found, run)
    if as_json:
        print_json(data)
    else:
        _print(data)


def _as_data(found: "Inspection", run: str) -> dict[str, Any]:
    layers = found.trace.layers
    return {
        "run": run,
        "sites": [
            {
                "site": name,
                "kind": layer.kind,
                "convolution": layer.conv,
                "shapes": layers[layer.conv or name].shapes,
                "layout": layer.runs.layout,
                "dtype": layer.runs.precision,
                "convolution_dtype": layers[layer.conv].runs.precision if layer.conv else None,
                "training": layer.training,
                "activation": layer.activation,
                "chain": found.chains[name][0],
                "chain_stops": found.chains[name][1],
            }
            for name, layer in layers.items()
            if layer.site == name
        ],
        "layout_drops": found.drops,
        "channels_last_fails": found.channels_last_fails,
        "needs_stock_form": [
            {"module": stop.module, "reason": stop.reason} for stop in found.trace.boundaries
        ],
        "left_alone": found.trace.left_alone,
    }


def _stops(sites: list[dict[str, Any]]) -> list[str]:
    """Running into the next layer is how a chain should end."""
    from autotune.recording.graph.chains import NEXT_LAYER

    names: dict[str, list[str]] = {}
    for site in sites:
        if site["chain_stops"] != NEXT_LAYER:
            names.setdefault(site["chain_stops"], []).append(site["site"])
    return [f"because {reason}: after {', '.join(after)}" for reason, after in names.items()]


def _print(data: dict[str, Any]) -> None:
    out = console()
    table = Table(box=None, title=f"{len(data['sites'])} sites ({data['run']} run)", title_justify="left")
    for heading in ("site", "layers", "input", "stock"):
        table.add_column(heading, overflow="fold")
    for site in data["sites"]:
        parts = ["conv" if site["convolution"] else None, site["kind"], *site["chain"]]
        dtypes = dict.fromkeys(filter(None, (site["convolution_dtype"], site["dtype"])))
        stock = f"{site['layout']} {', '.join(dtypes)}{'' if site['training'] else ', eval'}"
        table.add_row(
            printable(site["site"]), " + ".join(filter(None, parts)), ", ".join(site["shapes"]), stock
        )
    out.print(table)
    failure = data["channels_last_fails"]
    sections = {
        "With channels_last, stock falls back to NCHW at": (
            [f"{drop['module'] or '(the model)'}: {drop['op']}" for drop in data["layout_drops"]]
        ),
        "With channels_last, stock fails": [failure] if failure else [],
        "A chain stops": _stops(data["sites"]),
        "A recipe restores stock's form in": [
            f"{stop['module'] or 'the model'}: {stop['reason']}" for stop in data["needs_stock_form"]
        ],
        "Cannot be tuned": [f"{name}: {reason}" for name, reason in data["left_alone"].items()],
    }
    for title, lines in sections.items():
        if lines:
            out.print(f"\n{title}:", *(f"  {printable(line)}" for line in lines), sep="\n")
    if not failure and not data["layout_drops"]:
        out.print("\nWith channels_last, stock's forward pass keeps NHWC throughout.")
