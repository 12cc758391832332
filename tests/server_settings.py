"""What a real server needs in order to share the tests' database."""

from django.apps import apps
from django.core.signals import request_started
from django.dispatch import receiver

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The data is made up, and a failing test should show the whole error.
LOGGING["formatters"]["private"] = {}  # noqa: F405


@receiver(request_started)
def _forget_content_types(**_):
    """Each test's clean-up gives them new ids."""
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()
