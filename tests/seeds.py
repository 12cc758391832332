"""Gives each test a seed for its deals and question draws, and prints it if the test fails.

The seed comes from the test's name and `--seed`, so it is the same on every run.
"""

import hashlib
import os
import shlex

import pytest
from django.conf import settings

VARIABLE = "CIRCLEDECK_SEED"


def pytest_addoption(parser):
    parser.addoption("--seed", default="0", help="Any other value gives every test other deals.")


def seed_of(item):
    return hashlib.sha256(f"{item.config.getoption('seed')} {item.name}".encode()).hexdigest()[:16]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Set it before any fixture runs. Servers that the test starts read the variable."""
    settings.SEED = os.environ[VARIABLE] = seed_of(item)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        replay = ["pytest", item.nodeid, f"--seed={item.config.getoption('seed')}"]
        replay += ["-m", "services"] if item.get_closest_marker("services") else []
        report.sections.append(
            ("seed", f"{VARIABLE}={seed_of(item)}\nThe same deals again: {shlex.join(replay)}")
        )
    return report
