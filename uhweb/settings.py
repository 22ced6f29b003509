"""Settings come from the environment. docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from socket import gethostname
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF, UNSAFE_INLINE

from uhweb.hosting.data_folder import stored_secret_key
from uhweb.hosting.environment import Environment, database_at, default_data_folder
from uhweb.hosting.origins import parse_origin

env = Environment()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout, beside it.
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = Path(env.str("UHWEB_DATA_DIR", default="") or default_data_folder())
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = env.str("UHWEB_SECRET_KEY", default="") or stored_secret_key(DATA_DIR)
DEBUG = env.bool("UHWEB_DEBUG", default=False)

LAN = env.bool("UHWEB_LAN", default=False)
PUBLIC_URL = parse_origin(url) if (url := env.str("UHWEB_PUBLIC_URL", default="")) else ""

# A laptop's IP address changes with its network, which a fixed list cannot follow. So
# KnownHostMiddleware makes the check instead, and admits IP addresses and these names only.
ALLOWED_HOSTS = ["*"]
HOST_NAMES = ["localhost", gethostname(), f"{gethostname()}.local"]
if PUBLIC_URL:
    HOST_NAMES.append(str(urlsplit(PUBLIC_URL).hostname))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # The proxy redirects to HTTPS, and the rest of its domain is not this site's to rule.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W008", "security.W021"]
else:
    # Over plain HTTP a browser only logs an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "servestatic",
    "template_partials",
    "campaigns",
    "characters",
    "characters.calls",
    "characters.roster",
    "combat",
    "stories",
    "stories.notes",
    "uhweb.accounts",
    "uhweb.hosting",
    "uhweb.journal",
    "uhweb.pages",
    "uhweb.sharing",
]

MIDDLEWARE = [
    "uhweb.hosting.middleware.HeadAsGetMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "uhweb.hosting.static_files.StaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "uhweb.hosting.middleware.KnownHostMiddleware",
    "uhweb.hosting.middleware.LengthRequiredMiddleware",
    "uhweb.pages.middleware.NoStoreMiddleware",
    "campaigns.live.replies.LiveReplyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.jobs.middleware.JobsMiddleware",
    "campaigns.web.actions.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The sheet editor sends about ten fields for each power.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

ROOT_URLCONF = "uhweb.urls"

LOGIN_URL = "sign-in"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# One name from one address is locked, never the address: a whole table may share it.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "uhweb.accounts.throttling.keep_reply"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaigns.templatetags.remember",
                "campaigns.templatetags.ui",
                "template_partials.templatetags.partials",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "uhweb.pages.rendering.FormRenderer"

DATABASES: dict[str, dict[str, Any]] = {
    "default": database_at(env.str("DATABASE_URL", default=""), DATA_DIR)
}
if "postgresql" in str(DATABASES["default"]["ENGINE"]):
    _pool = {"min_size": 1, "max_size": env.int("UHWEB_POOL_SIZE", default=10), "max_idle": 60}
    DATABASES["default"]["OPTIONS"] = DATABASES["default"].get("OPTIONS", {}) | {"pool": _pool}
    DATABASES["default"]["ENGINE"] = "uhweb.hosting.postgresql"
else:
    # uhweb.hosting closes it after each request, except on the thread that draws refreshes.
    DATABASES["default"]["CONN_MAX_AGE"] = None
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits count here. By default it would forget callers once there were 300.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "uhweb.pages.rendering.VersionedStaticFiles"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        # Health and odds bars get their width from a style attribute.
        "style-src-attr": [UNSAFE_INLINE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "uhweb.accounts.tokens.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": "6000/minute", "sign-up": "100/hour", "odds": "30/minute"},
    # uvicorn has already taken the caller's address from a proxy that it trusts.
    "NUM_PROXIES": 0,
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "campaigns.api.negotiation.NeverUnacceptable",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.api.support.handle_exception",
    # An error may quote half of a surrogate pair, which only an escape can carry.
    "UNICODE_JSON": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "uhweb",
    "VERSION": "1",
    "DESCRIPTION": (
        "Send `Authorization: Token ...` with a token from your account page, or sign in first."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "ENUM_NAME_OVERRIDES": {
        "AbilityEnum": "rules.stats.ABILITIES",
        "EditionEnum": "rules.web.base.EDITION_KEYS",
        "DeedEnum": "characters.karma.api.DEED_KEYS",
        "ReputeEnum": "characters.popularity.api.REPUTE_KEYS",
        "CharacterKindEnum": "characters.models.Kind",
        "SchemeUnitEnum": "stories.schemes.api.SCHEME_UNITS",
        "FateEnum": "stories.rogues.models.Fate",
        "StatEnum": "characters.calls.api.STATS",
        "CueKindEnum": "stories.adventures.models.CueKind",
        "SceneStatusEnum": "stories.adventures.models.Status",
        "WorldKindEnum": "stories.world.models.WorldKind",
        "NoteKindEnum": "stories.notes.models.NoteKind",
        "ConditionKindEnum": "characters.health.api.CONDITION_KINDS",
    },
    # A PATCH's shape says for itself what is required, such as the version that was read.
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "uhweb.openapi.conventions.declare_conventions",
    ],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none"},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

_LOG_LINE = "%(asctime)s %(levelname)s %(message)s"
# Without DEBUG, Django would send errors only by email.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "full": {"format": _LOG_LINE, "class": "uhweb.hosting.logs.CauseOrTraceback"},
        "brief": {"format": _LOG_LINE, "class": "uhweb.hosting.logs.NoTraceback"},
    },
    "filters": {"not_busy": {"()": "uhweb.hosting.logs.NotBusy"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "full"},
        "stderr_briefly": {"class": "logging.StreamHandler", "formatter": "brief"},
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["not_busy"]},
        "django.security": {"handlers": ["stderr_briefly"], "propagate": False},
        "axes": {"level": "ERROR"},
    },
}
