"""The settings of the one server that tests share."""

from tests.server_settings import *  # noqa: F403

ASGI_APPLICATION = "tests.server_application.application"
