from typing import NamedTuple


class Section(NamedTuple):
    key: str
    label: str
    prompt: str
    formats: tuple[str, ...]


# In an order that suits every format. A section that holds text is part of the note whatever
# the format, so that changing it hides nothing.
SECTIONS = (
    Section("note", "Note", "How it went for this child, and what comes next", ("free",)),
    Section("data", "Data", "What you saw and heard", ("dap",)),
    Section("subjective", "Subjective", "What the child told you", ("soap",)),
    Section("objective", "Objective", "What you saw", ("soap",)),
    Section("behavior", "Behavior", "What the child did and said", ("birp",)),
    Section("intervention", "Intervention", "What you did", ("birp",)),
    Section("response", "Response", "How the child responded", ("birp",)),
    Section("assessment", "Assessment", "What you make of it", ("dap", "soap")),
    Section("plan", "Plan", "What comes next", ("dap", "soap", "birp")),
)
