"""Loaded before Django, so that no test touches the user's own data folder."""

import atexit
import gc
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="circledeck-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["CIRCLEDECK_DATA"] = _folder

# As in the server. Python's default has the collector walk all of Django again and again.
gc.set_threshold(50_000)
