"""The support matrix as a table."""

from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from autotune.probe.cells import Cell, Matrix
from autotune.probe.questions import DTYPE_PAIRS

_STATUSES = {"supported": ("yes", "green"), "unsupported": ("no", "red"), "inaccurate": ("wrong", "yellow")}
_LEGEND = (
    "Columns are the dtypes of the data and of the parameters. Each cell says yes (supported), no "
    "(unsupported) or wrong (inaccurate), and names its backend where that is not the row's. "
    "F, B: the forward or the backward pass changed the layout."
)


def print_matrix(console: Console, matrix: Matrix) -> None:
    environment = matrix.environment
    facts = [environment.device_name, f"torch {environment.torch}", environment.backend]
    console.print(f"{', '.join(filter(None, facts))}. Input {'x'.join(map(str, matrix.shape))}.")
    reasons = list(dict.fromkeys(cell.reason for cell in matrix.cells if cell.reason))
    notes = {reason: number for number, reason in enumerate(reasons, 1)}
    for variables, cells in groupby(matrix.cells, lambda cell: cell.variables):
        console.print(" ".join(f"{name}={value}" for name, value in variables.items()))
        console.print(_table(list(cells), notes))
    console.print(f"\n{_LEGEND}")
    for reason, number in notes.items():
        console.print(f"[{number}] {reason}")
    for kernel, reason in matrix.unavailable.items():
        console.print(f"Not tried, {kernel}: {reason}")


def _table(cells: list[Cell], notes: dict[str, int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
    for title in ("Layer", "Kernel", "Layout", "Backend", *(f"{data}\n{own}" for data, own in DTYPE_PAIRS)):
        table.add_column(title, overflow="fold", no_wrap=title in ("Layer", "Kernel"))
    for (kind, mode, kernel, layout), group in groupby(cells, lambda c: (c.kind, c.mode, c.kernel, c.layout)):
        row = {(cell.dtype, cell.parameters): cell for cell in group}
        backends = [cell.backend for cell in row.values() if cell.backend]
        usual = max(backends, key=backends.count, default="")
        texts = (_text(row[pair], usual, notes) if pair in row else "" for pair in DTYPE_PAIRS)
        table.add_row(kind if mode == "any" else f"{kind} {mode}", kernel, layout, usual, *texts)
    return table


def _text(cell: Cell, usual_backend: str, notes: dict[str, int]) -> Text:
    word, style = _STATUSES[cell.status]
    kept = (("F", cell.forward_keeps_layout), ("B", cell.backward_keeps_layout))
    parts = [
        word + (f" [{notes[cell.reason]}]" if cell.reason else ""),
        "".join(letter for letter, keeps in kept if keeps is False),
        None if cell.backend == usual_backend else cell.backend,
    ]
    return Text(" ".join(filter(None, parts)), style)
