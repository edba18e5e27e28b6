import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from trustindex.configuration import MAIL_PORTS, read_configuration

# Lets annotations such as ModelAdmin[Agent] run.
django_stubs_ext.monkeypatch()

configuration = read_configuration(os.environ)
PRODUCTION = configuration.production

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds the templates and static files inside the package; a checkout holds them beside it.
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = configuration.data_dir.expanduser().resolve()
MEDIA_ROOT = DATA_DIR / "uploads"
SECRET_KEY_FILE = DATA_DIR / "secret-key"
SECRET_KEY = configuration.secret_key or (
    SECRET_KEY_FILE.read_text().strip() if SECRET_KEY_FILE.exists() else ""
)
SECRET_KEY_GIVEN = bool(configuration.secret_key)
LEDGER_ORIGIN = configuration.origin

DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if configuration.url:
    ALLOWED_HOSTS.append(str(urlsplit(configuration.url).hostname))
    CSRF_TRUSTED_ORIGINS = [configuration.url]
TRUSTED_PROXIES = [str(network) for network in configuration.trusted_proxies]
PAGE_CACHE_BYTES = configuration.page_cache_mb * 2**20
ROOT_URLCONF = "trustindex.urls"
# Without JavaScript, the grading page sends about ten fields for each of up to 500 items.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "trustindex",
    "selfcheck",
    "evaluations.audit",
    "evaluations.inbox",
    "evaluations.nominations",
    "evaluations.outcomes",
    "evaluations.ranking",
    "evaluations.sheets",
    "evaluations.publishing",
    "evaluations.grading",
    "evaluations",
    "methodology",
    "desk",
    "ledger",
    # The URLs find the admin's sections, so commands need not import the desk's pages.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "axes",
    # After the apps whose admin pages it replaces.
    "trustindex.staff",
]

MIDDLEWARE = [
    "trustindex.health.health_first",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "trustindex.localisation.LocalisationMiddleware",
    "trustindex.middleware.without_nul",
    "trustindex.middleware.open_data",
    "trustindex.middleware.head_as_get",
    "desk.once.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "desk.unsent.keep_typing",
    "desk.busy.BusyMiddleware",
    "trustindex.staff.second_factor.SecondFactorMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "trustindex.localisation.page_context",
            ],
        },
    }
]
FORM_RENDERER = "desk.forms.Renderer"

DATABASES = {
    "default": (
        environ.Env.db_url_config(configuration.database_url)
        if configuration.database_url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "db.sqlite3")}
    )
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Concurrent writers all succeed only when each takes the write lock at the start.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON;",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)

SENDS_MAIL = bool(configuration.email_url)
# Never a request's Host header, which a stranger can choose.
SITE_URL_IN_MAIL = configuration.url or "http://127.0.0.1:8000"
MAIL_CHECK_SECONDS, DIGEST_CHECK_SECONDS = 10, 600
if SENDS_MAIL:
    _server = urlsplit(configuration.email_url)
    EMAIL_HOST, EMAIL_PORT = _server.hostname, _server.port or MAIL_PORTS[_server.scheme]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_server.username or ""), unquote(_server.password or "")
    EMAIL_USE_TLS, EMAIL_USE_SSL = _server.scheme == "smtp+tls", _server.scheme == "smtp+ssl"
    EMAIL_TIMEOUT = 30
    DEFAULT_FROM_EMAIL = configuration.email_from or (
        EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else f"noreply@{urlsplit(SITE_URL_IN_MAIL).hostname}"
    )

REDIS_URL = configuration.redis_url
TASK_APP = "trustindex.celery"
CELERY_BROKER_URL = REDIS_URL or "memory://"
if REDIS_URL.startswith("rediss:"):
    # Left alone, Celery accepts any certificate. Options such as ?ssl_ca_certs= in the address replace these.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
# With Redis down, queueing fails at once and no request waits. Beat finds the waiting work later.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 1, "socket_timeout": 5, "max_retries": 0}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "pulse": {"task": "trustindex.tasks.pulse", "schedule": 15, "options": {"expires": 15}},
    "sweep-uploads": {
        "task": "evaluations.outcomes.tasks.sweep_uploads",
        "schedule": 15,
        "options": {"expires": 15},
    },
    "self-audit": {
        "task": "evaluations.audit.tasks.self_audit",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
}
CELERY_IMPORTS = ["trustindex.mail.tasks"]
if SENDS_MAIL:
    for _task, _seconds in (("send_mail", MAIL_CHECK_SECONDS), ("queue_digests", DIGEST_CHECK_SECONDS)):
        CELERY_BEAT_SCHEDULE[_task] = {
            "task": f"trustindex.mail.tasks.{_task}",
            "schedule": _seconds,
            "options": {"expires": _seconds},
        }

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "trustindex.formats"
TIME_ZONE = "UTC"
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
WHITENOISE_USE_FINDERS = not PRODUCTION
if PRODUCTION:
    # `init` collects them, compressed and under hashed names.
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
        "staticfiles": {"BACKEND": "trustindex.static_files.HashedFiles"},
    }

CSRF_FAILURE_VIEW = "desk.unsent.csrf_failure"
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
PASSWORD_RESET_TIMEOUT = 3600
EDITORS_NEED_SECOND_FACTOR = PRODUCTION
# By address alone: a lock on the name would let a stranger shut an editor out.
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = 0.25
AXES_LOCKOUT_TEMPLATE = "staff/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PRODUCTION
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if PRODUCTION else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = PRODUCTION

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"masked": {"()": "trustindex.logs.MaskingFormatter"}},
    "handlers": {
        "stdout": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "masked"}
    },
    "root": {"handlers": ["stdout"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
