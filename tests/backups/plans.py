import json


def as_released(laptop, folder, days):
    """A plan and its backups' names as version 0.1.0 wrote them. Returns those, oldest first."""
    plan = {
        "folder": str(folder),
        "keep": 14,
        "tag": "ab12",
        "last_daily": 1579000000.5,
        "last": 1579000000.5,
        "failure": "",
    }
    (laptop / "backup-plan.json").write_text(json.dumps(plan, indent=2))
    files = [folder / f"circledeck-ab12-2020-01-{day + 1:02}-080000.sqlite3" for day in range(days)]
    for file in files:
        file.touch()
    return files
