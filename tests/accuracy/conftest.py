import pytest


@pytest.fixture(autouse=True)
def on_any_processor(native_bf16):
    """These tests count steps and name precisions, and both depend on the processor's instructions."""
