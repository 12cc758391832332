"""The compiled Spanish catalog ships with the code, since users have no gettext."""

import gettext
import re

from django.conf import settings
from django.utils.translation.template import templatize

ROOT = settings.BASE_DIR
MARKED = re.compile(
    r"""\b (?: _\( | n?gettext\( | pgettext\( u?['"](?P<context>.*?)['"], )
        \s* u?(?P<quote>['"]) (?P<text>.+?) (?P=quote)""",
    re.VERBOSE,
)


def marked_text():
    sources = [templatize(path.read_text()) for path in ROOT.glob("templates/**/*.html")]
    sources += [path.read_text() for path in ROOT.glob("sessions/**/*.py")]
    sources += [path.read_text() for path in ROOT.glob("templates/**/*.jinja")]
    return {found.group("context", "text") for text in sources for found in MARKED.finditer(text)}


def test_everything_marked_for_children_has_a_spanish_wording():
    spanish = gettext.translation("django", ROOT / "locale", ["es"])
    known = {key[0] if isinstance(key, tuple) else key for key in spanish._catalog}
    wanted = {f"{context}\x04{text}" if context else text for context, text in marked_text()}
    assert len(wanted) > 150
    assert wanted - known == set()
