"""The reasons that are offered for a missed meeting. A copy holds back any other."""

FOR_AN_ABSENCE = (
    "Absent from school",
    "Testing",
    "Field trip or school event",
    "Teacher kept them in class",
    "Chose not to come",
)
FOR_CANCELING = (
    "School closed",
    "Testing or a school event",
    "Provider absent",
    "Provider called to an emergency",
)


def is_offered(reason: str) -> bool:
    return reason in FOR_AN_ABSENCE or reason in FOR_CANCELING
