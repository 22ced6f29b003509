import os
from tempfile import TemporaryDirectory

# Set before the real settings load, so that no test touches a real site's data.
_data_dir = TemporaryDirectory(prefix="uhweb-tests-", ignore_cleanup_errors=True)
os.environ["UHWEB_DATA_DIR"] = _data_dir.name
os.environ.pop("UHWEB_LAN", None)
os.environ.pop("UHWEB_PUBLIC_URL", None)

from uhweb.settings import *  # noqa: E402, F403
from uhweb.settings import DATA_DIR, DATABASES, HOST_NAMES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
HOST_NAMES.append("testserver")
# Rate limits count in the cache, and must not carry from one test to the next.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads share it and lock it as they would on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
