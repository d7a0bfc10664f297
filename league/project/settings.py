"""The one settings file. Everything that varies is read from the environment; see docs/running.md."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF, UNSAFE_INLINE
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse_lazy

from league.project.data_folder import backups_kept, default_folder, secret_key
from league.project.hosts import host_of, own_names
from league.project.limit_settings import proxy_networks, requests_a_minute
from league.project.mail_settings import mail_sender, mail_server, public_url

# Lets Django's generic classes be subscripted, as their type annotations are.
django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_FOLDER = Path(env.str("TILTYARD_DATA", default="") or default_folder()).expanduser().resolve()
SECRET_KEY = secret_key(DATA_FOLDER)
DEBUG = env.bool("TILTYARD_DEBUG", default=False)
REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:PORT/0.")

# Links in mail begin with this, and never with a request's Host header, which its sender chooses.
PUBLIC_URL = public_url(env.str("TILTYARD_URL", default="").strip())
# Behind a proxy that speaks HTTPS, forms come from an origin that the request itself does not show.
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
ALLOWED_HOSTS = [*host_of(PUBLIC_URL), *env.list("TILTYARD_HOSTS", default=[])]
HTTPS = PUBLIC_URL.startswith("https://")
if HTTPS:
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Preloading builds a whole domain into browsers, and is slow to undo. That is for its owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    ALLOWED_HOSTS += own_names()

mail = mail_server(env)
MAIL_SERVER_SET = bool(mail)
if mail:
    EMAIL_HOST, EMAIL_PORT = mail["EMAIL_HOST"], mail["EMAIL_PORT"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = mail["EMAIL_HOST_USER"] or "", mail["EMAIL_HOST_PASSWORD"] or ""
    EMAIL_USE_TLS, EMAIL_USE_SSL = mail.get("EMAIL_USE_TLS", False), mail.get("EMAIL_USE_SSL", False)
    DEFAULT_FROM_EMAIL = mail_sender(env.str("EMAIL_FROM", default=""), EMAIL_HOST_USER, PUBLIC_URL)
EMAIL_BACKEND = "league.mail.smtp.EmailBackend"
EMAIL_TIMEOUT = 20
# Off, a webhook cannot be aimed at this machine or at the network behind it.
PRIVATE_WEBHOOKS = env.bool("TILTYARD_PRIVATE_WEBHOOKS", default=False)
# A club may share one address, so these are generous. 0 is no limit.
READ_LIMIT = requests_a_minute(env, "TILTYARD_READ_LIMIT", 600)
WRITE_LIMIT = requests_a_minute(env, "TILTYARD_WRITE_LIMIT", 120)
# Only these may say whose request they pass on. HTTPS takes a proxy, which is most often on this machine.
TRUSTED_PROXIES = proxy_networks(
    env.list("TILTYARD_PROXIES", default=[]) or (["127.0.0.1", "::1"] if HTTPS else [])
)
BACKUP_FOLDER = DATA_FOLDER / Path(env.str("TILTYARD_BACKUPS", default="") or "backups").expanduser()
BACKUPS_KEPT = backups_kept(env.str("TILTYARD_BACKUPS_KEPT", default="").strip() or "30")
# For each kind of notice, the condition under which it is still true.
NOTICE_CHECKS = {
    "roster": "league.notify.notices.not_submitted_again",
    "death": "league.notify.notices.still_dead",
    "feud": "league.notify.notices.still_at_feud",
    "deal": "league.notify.deal_notices.deal_stands",
    "offer": "league.notify.deal_notices.feud_unsettled",
    "fixture": "matches.schedule.notices.still_to_come",
    "confirm": "matches.schedule.notices.still_unanswered",
    "turn": "matches.live.notices.still_called",
}

DATABASE_OPTIONS: dict[str, dict[str, Any]] = {
    # Without IMMEDIATE, a transaction that reads and then writes fails at once beside another writer.
    "django.db.backends.sqlite3": {
        "timeout": 20,
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL",
    },
    # Without the time-out, a frozen worker would keep its teams locked for ever.
    "django.db.backends.postgresql": {
        "connect_timeout": 5,
        # By this `restore` knows that a server is running.
        "application_name": "tiltyard",
        "options": "-c idle_in_transaction_session_timeout=30000",
    },
}
database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "tiltyard.sqlite3"}
if database_url := env.str("DATABASE_URL", default=""):
    if not database_url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME.")
    database = env.db_url_config(database_url)
database["OPTIONS"] = {**DATABASE_OPTIONS[database["ENGINE"]], **database.get("OPTIONS", {})}
DATABASES = {"default": {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **database}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "league",
    "matches",
    "matches.site",
    "api",
    "unfold.apps.BasicAppConfig",
    "league.project.admin_app.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "corsheaders",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "league.project.content_policy.ContentPolicy",
    "league.project.middleware.see_past_proxies",
    "league.project.middleware.expect_https",
    "league.project.middleware.answer_to_own_addresses",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "api.http.middleware.keep_to_protocol",
    "league.project.middleware.refuse_null_characters",
    "league.audit.name_the_route",
    "league.project.middleware.ExplainDatabaseFaults",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "league.accounts.tokens.middleware.admit_readers",
    "league.words.choose_words",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# No page may run inline script, or load anything from another site.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        # Style attributes, but no <style>. This way round, a browser without `style-src-elem` still draws.
        "style-src": [SELF, UNSAFE_INLINE],
        "style-src-elem": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
ROOT_URLCONF = "league.project.urls"
WSGI_APPLICATION = "league.project.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["league.templatetags.words"],
        },
    }
]
# So that our template for a number field is found before Django's.
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

AUTH_USER_MODEL = "league.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
# A roster of 200 rows has 25 fields in each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
# Above the largest sheet that may be pasted, so that the form can name its own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

# Static files are served from the packages themselves, so there is no collecting step.
STATIC_URL = "/static/"
# Each game keeps the board that draws it in its own folder.
STATICFILES_DIRS = [("site/boards", each) for each in Path(__file__).parents[2].glob("rules/*/static")]
WHITENOISE_USE_FINDERS = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Scanners try any name, and the page that refuses one says what to do.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "waitress.queue": {"level": "ERROR"},
    },
}

SWEEP_SECONDS = 3
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
# Without the time-outs, a Redis that vanished without closing its connections would be waited on for ever.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 20, "socket_connect_timeout": 5, "socket_keepalive": True}
    if REDIS_URL
    else {"polling_interval": 0.1}
)
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
# A task that kills its process is not put back, to kill one after another. A sweep finds its work again.
CELERY_TASK_ACKS_LATE = bool(REDIS_URL)
# A task that is stuck is interrupted after the first. If it goes on, `worker` replaces its process.
CELERY_TASK_SOFT_TIME_LIMIT = 60
CELERY_TASK_TIME_LIMIT = 2 * 60
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Otherwise Celery connects afresh for each task. `league.project.celery` drops a connection that is broken.
CELERY_DB_REUSE_MAX = 10_000
CELERY_IMPORTS = [
    "league.tasks",
    "league.notify.webhooks.tasks",
    "matches.standings.announcing",
    "matches.forecasts.tasks",
    "matches.schedule.notices",
    "matches.schedule.announcing",
    "matches.tasks",
]
CELERY_BEAT_SCHEDULER = "league.project.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "matches.tasks.sweep", "schedule": SWEEP_SECONDS},
    "mail": {"task": "league.tasks.send_mail", "schedule": SWEEP_SECONDS},
    "standings": {"task": "matches.standings.announcing.announce_standings", "schedule": SWEEP_SECONDS},
    "hooks": {"task": "league.notify.webhooks.tasks.deliver", "schedule": SWEEP_SECONDS},
    "odds": {
        "task": "matches.forecasts.tasks.forecast",
        "schedule": SWEEP_SECONDS,
        "options": {"expires": 5},
    },
    "backup": {"task": "league.tasks.back_up", "schedule": 10},
    "remind": {"task": "matches.schedule.notices.remind", "schedule": 10},
    "pairings": {"task": "matches.schedule.announcing.announce_pairings", "schedule": 10},
}

# Any page may read these. No cookie is ever allowed with them, so it reads only what a stranger could.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(api/|arms/|(seasons|teams)/[^/]+/calendar\.ics$)"
CORS_ALLOW_HEADERS = [
    "accept",
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-none-match",
]
CORS_EXPOSE_HEADERS = [
    *("Content-Disposition", "ETag", "Idempotent-Replayed", "Location", "Retry-After"),
    *("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"),
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.http.authentication.TokenOrSession"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.http.negotiation.AlwaysJson",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "api.http.protocol.Pages",
    "DEFAULT_SCHEMA_CLASS": "api.schema.ProtocolSchema",
    "DEFAULT_THROTTLE_CLASSES": ["api.http.limits.RateLimit"],
    "DEFAULT_PARSER_CLASSES": [
        "api.http.negotiation.ShallowJson",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "EXCEPTION_HANDLER": "api.http.protocol.error_response",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tiltyard API",
    "DESCRIPTION": (
        "A league's seasons, standings, teams, knights, injuries, feuds and fixtures. "
        "Reading a public season needs no key. Every read has an ETag, and every error a `detail`."
    ),
    "VERSION": "1",
    "SERVE_INCLUDE_SCHEMA": False,
    # Without `validatorUrl`, the page may send the schema's address to an outside service.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "defaultModelsExpandDepth": 0},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": STATIC_URL + "league/icon.svg",
    "ENUM_NAME_OVERRIDES": {
        "Game": "league.models.seasons.game_choices",
        "LiveGame": "matches.live.challenges.LIVE_GAMES",
        "KnightStatus": "league.models.knights.KnightStatus",
        "FixtureStatus": "matches.models.FixtureStatus",
        "RosterStatus": "league.models.RosterStatus",
        "ReportStatus": "matches.models.Report.Status",
        "BattleStatus": "matches.models.BattleStatus",
        "TapKind": "api.battles.serializers.TAP_KINDS",
        "EventType": "league.models.feed.FEED_TYPES",
        "FeudReason": "league.notify.deaths_and_feuds.FEUD_REASONS",
    },
}

UNFOLD = {
    "SITE_TITLE": "Tiltyard",
    "SITE_HEADER": "Tiltyard",
    "SITE_SYMBOL": "swords",
    "SITE_FAVICONS": [{"rel": "icon", "type": "image/svg+xml", "href": STATIC_URL + "league/icon.svg"}],
    "STYLES": [
        STATIC_URL + "league/admin.css",
        STATIC_URL + "league/accounts.css",
        STATIC_URL + "league/cards.css",
    ],
    "SCRIPTS": [STATIC_URL + "league/errors.js", STATIC_URL + "league/icons.js"],
    "LOGIN": {"form": "league.accounts.forms.SignInForm"},
    "ACCOUNT": {"navigation": [{"title": "Your account", "link": reverse_lazy("admin:league_user_own")}]},
    "SIDEBAR": {"navigation": "league.admin.menu.navigation"},
    "DASHBOARD_CALLBACK": "league.admin.desk.page.desk_context",
    "COLORS": {
        "primary": {
            "50": "#fdf3f2",
            "100": "#fbe4e2",
            "200": "#f7cdc9",
            "300": "#efa8a1",
            "400": "#e4766c",
            "500": "#cf4c40",
            "600": "#9e2b22",
            "700": "#86251e",
            "800": "#70231e",
            "900": "#5e221e",
            "950": "#330e0b",
        }
    },
}
