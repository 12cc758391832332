"""The reference names only files, packages and models that exist."""

import re

import pytest
from django.apps import apps

from tests.server import ROOT

ARCHITECTURE = ROOT / "docs" / "architecture.md"
PAGES = [*sorted((ROOT / "docs").glob("*.md")), ROOT / "README.md"]
NOT_IN_THE_SOURCE = ("build/", "dist/", "static/vendor/")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_source_file_that_a_page_names_is_there(page):
    paths = re.findall(r"`([a-z_]+/[a-z_/-]*(?:/|\.py|\.js|\.html|\.jinja))`", page.read_text())
    folders = ROOT, ROOT / "sessions", ROOT / "templates"

    missing = {path for path in paths if not any((each / path).exists() for each in folders)}

    assert {path for path in missing if not path.startswith(NOT_IN_THE_SOURCE)} == set()


def test_the_layout_names_every_package_of_sessions():
    named = set(re.findall(r"`(sessions\.\w+)`", ARCHITECTURE.read_text()))
    assert named == {f"sessions.{file.parent.name}" for file in ROOT.glob("sessions/*/__init__.py")}


def test_the_diagram_shows_models():
    diagram = ARCHITECTURE.read_text().split("```")[1]
    assert set(re.findall(r"[A-Z]\w+", diagram)) <= {model.__name__ for model in apps.get_models()}
