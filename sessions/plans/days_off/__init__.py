"""The school's calendar: its years and its days off, which plans and minutes owed follow."""
