"""Ask Linux for huge pages behind a large output, as NumPy does for its arrays.

A fresh output of several megabytes takes a page fault for every 4 KB, and those can cost more than the
kernel itself. The advice has no effect on memory that is already mapped, or where huge pages are off.
"""

import ctypes
import mmap

from torch import Tensor

_HUGE = 2 << 20
_ADVICE = getattr(mmap, "MADV_HUGEPAGE", None)
if _ADVICE is not None:
    _madvise = ctypes.CDLL(None).madvise
    _madvise.argtypes = (ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int)


def prefer_huge_pages(output: Tensor) -> None:
    if output.nbytes < 2 * _HUGE or _ADVICE is None:
        return
    start = -(-output.data_ptr() // _HUGE) * _HUGE
    end = (output.data_ptr() + output.nbytes) // _HUGE * _HUGE
    _madvise(start, end - start, _ADVICE)
