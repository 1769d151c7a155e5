"""Checks random chains in Triton's interpreter, which must be chosen before Triton is imported."""

from hypothesis import given, settings

from tests.kernels.chains import chains
from tests.mock_gpu.driver import mock_driver


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(chains())
def check(chain):
    chain.check()


if __name__ == "__main__":
    with mock_driver(processors=2):
        check()
