"""What the compiler has made of a Triton program."""

import re
import subprocess
import tempfile

import triton


def spilled_bytes(compiled):
    """Of one thread."""
    if "amdgcn" in compiled.asm:
        return int(re.search(r"; ScratchSize: (\d+)", compiled.asm["amdgcn"])[1])
    with tempfile.NamedTemporaryFile() as file:
        file.write(compiled.asm["cubin"])
        file.flush()
        usage = subprocess.check_output(
            [triton.knobs.nvidia.cuobjdump.path, "-res-usage", file.name], text=True
        )
    return int(re.search(r"STACK:(\d+)", usage)[1])


def streaming_loops(compiled):
    """The PTX of each loop that reads global memory. A loop is the code between a label and a jump back."""
    ptx = compiled.asm["ptx"]
    labels = {found[1]: found.start() for found in re.finditer(r"^(\$\w+):", ptx, re.MULTILINE)}
    loops = [ptx[labels[jump[1]] : jump.start()] for jump in re.finditer(r"bra(?:\.uni)?\s+(\$\w+);", ptx)]
    return [loop for loop in loops if "ld.global" in loop]


def stalls(compiled):
    """The barriers and the integer divisions in the streaming loops."""
    pattern = r"\b(?:bar\.sync|barrier\.\w+|(?:div|rem)\.[su]\d+)"
    return [found for loop in streaming_loops(compiled) for found in re.findall(pattern, loop)]


def has_wide_loads(compiled):
    """Whether a thread loads 16 bytes at once."""
    return bool(
        re.search(r"ld\.global\S*\.v4|load_dwordx4", compiled.asm.get("ptx") or compiled.asm["amdgcn"])
    )
