import pytest

from tests.support.cuts import simulated_log


@pytest.fixture(scope="session")
def log():
    return simulated_log()


@pytest.fixture(scope="session")
def learned(log):
    return log.learn()
