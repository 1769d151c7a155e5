"""Python imports this at its start if the folder is on PYTHONPATH, so child processes get the mock too."""

from tests.mock_gpu.install import install

install()
