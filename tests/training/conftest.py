import pytest

from autotune.loop import attachment
from tests.callback.conftest import own_folder  # noqa: F401


@pytest.fixture(autouse=True)
def no_attachment_outlives_its_test():
    yield
    for each in list(attachment._attachments):
        each.detach()
