"""We promise Safari 15.0, which no test can run. These are the likely ways to break that.

Each came to Safari later, by MDN's compatibility data. What only refines a look, such as
`accent-color`, is allowed: the old Safari skips it.
"""

import re

import pytest

from tests.server import ROOT

NEWER_CSS = [
    r"overflow-wrap: anywhere",  # `word-break: break-word` means the same.
    r"(?<!:not\():focus-visible",  # The whole rule would be dropped.
    r":(has|dir|state)\(|:(modal|popover-open|user-invalid|user-valid)\b|::backdrop",
    r"@(container|layer|property|scope|starting-style)\b",
    r"@media[^{]*[<>]",
    r"&",
    r"\d([dsl]v(h|w|min|max)|cq(w|h|i|b|min|max)|r?lh)\b",
    r"\b(color-mix|light-dark|oklab|oklch|round|mod)\(",
    r"\bsubgrid\b|overflow(-[xy])?: clip",
    r"(?<![-\w])(contain|container|container-type|content-visibility|field-sizing):",
]
NEEDS_A_PREFIX = (
    "appearance",
    "backdrop-filter",
    "hyphens",
    "mask",
    "mask-image",
    "print-color-adjust",
    "user-select",
)
NEWER_SCRIPT = [
    r"\.(at|findLast|findLastIndex|toReversed|toSorted|toSpliced|isWellFormed)\(",
    r"\.(checkVisibility|randomUUID|requestSubmit|roundRect|showModal|showPicker|showPopover)\(",
    r"\b(structuredClone|requestIdleCallback|BroadcastChannel|OffscreenCanvas)\b",
    r"Object\.(hasOwn|groupBy)\(|Map\.groupBy|Promise\.(withResolvers|try)|URL\.(canParse|parse)",
    r"AbortSignal\.(timeout|any)|navigator\.locks\.|\.inert\b",
    r"\(\?<[=!]|\bstatic \{|:has\(",
]
NEWER_HTML = [r"<(dialog|search)\b", r"\s(inert|popover|popovertarget)(=|>|\s*$)"]
COMMENTS = re.compile(r"/\*.*?\*/|(?<![:\"'])//[^\n]*", re.DOTALL)


def sources(pattern):
    files = sorted(ROOT.glob(pattern))
    assert files
    return {str(file.relative_to(ROOT)): COMMENTS.sub("", file.read_text()) for file in files}


@pytest.mark.parametrize(
    ("files", "newer"),
    [
        ("static/**/*.css", NEWER_CSS),
        ("static/**/*.js", NEWER_SCRIPT),
        ("templates/**/*.*", NEWER_HTML),
    ],
    ids=["css", "scripts", "templates"],
)
def test_nothing_is_newer_than_safari_15(files, newer):
    found = [
        f"{name}: {match[0]}"
        for name, text in sources(files).items()
        for match in re.finditer("|".join(newer), text, re.MULTILINE)
    ]

    assert found == []


def test_properties_that_safari_15_knows_only_with_a_prefix_have_it():
    bare = [
        f"{name}: {wanted}"
        for name, text in sources("static/**/*.css").items()
        for rule in text.split("}")
        for wanted in NEEDS_A_PREFIX
        if re.search(rf"(?<![-\w]){wanted}:", rule) and f"-webkit-{wanted}:" not in rule
    ]

    assert bare == []
