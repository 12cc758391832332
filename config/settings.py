"""The one settings module, driven by the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path
from typing import Any

from config.data_folder import data_folder, secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = data_folder()

SECRET_KEY = secret_key(DATA_DIR)
DEBUG = False
# A laptop's address changes with its network. Staff pages check the Host themselves.
ALLOWED_HOSTS = ["*"]

STAFF_OVER_HTTP = os.environ.get("CIRCLEDECK_STAFF_OVER_HTTP") == "1"
PUBLIC_URL = os.environ.get("CIRCLEDECK_PUBLIC_URL", "").rstrip("/")
LISTEN_HOST = os.environ.get("CIRCLEDECK_HOST", "0.0.0.0")
REDIS_URL = os.environ.get("REDIS_URL", "")

# Named here because `staff` may not import `live`.
KEEPS_SIGNED_IN = "sessions.live.access.is_running_a_session"

INSTALLED_APPS = [
    "questions",
    "sessions.staff",
    "sessions.roster",
    "sessions.records",
    "sessions.live",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.Renderer"

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "circledeck.sqlite3",
        "OPTIONS": {
            # Deferred transactions fail with "database is locked" as soon as two tables play.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
            ),
        },
        # A file, because the thread that applies actions has a connection of its own.
        "TEST": {"NAME": DATA_DIR / "test.sqlite3"},
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "staff.Facilitator"
LOGIN_URL = "staff:sign-in"
LOGIN_REDIRECT_URL = "records:home"

# "no-referrer" would make Origin null, and fail the CSRF check.
SECURE_REFERRER_POLICY = "same-origin"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [BASE_DIR / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Served from where they are installed, so that there is no collectstatic step.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0
