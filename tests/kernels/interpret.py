"""Checks random chains in Triton's interpreter, which must be chosen before Triton is imported."""

from hypothesis import Phase, given, settings

from tests.kernels.chains import chains
from tests.mock_gpu.driver import mock_driver


@settings(max_examples=10, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(chains(channels=(6, 8, 16, 24), samples=2))
def check(chain):
    chain.check()


if __name__ == "__main__":
    with mock_driver(processors=2):
        check()
