import atexit
import os
import shutil
import sys
import tempfile

# Each test process gets a data directory of its own, and never sees a developer's site.
os.environ["TRUSTINDEX_DATA_DIR"] = tempfile.mkdtemp(prefix="trustindex-tests-")
atexit.register(shutil.rmtree, os.environ["TRUSTINDEX_DATA_DIR"], ignore_errors=True)
os.environ.pop("REDIS_URL", None)
os.environ.pop("EMAIL_URL", None)
# Without saved bytecode, each process that a test starts would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

import tests.startup.sitecustomize  # noqa: F401
from trustindex.settings import *  # noqa: F403
from trustindex.settings import DATA_DIR, DATABASES

DATABASES["default"]["CONN_MAX_AGE"] = 0
SECRET_KEY = "only for tests"
# Otherwise every new test client would list all the static files.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a live server's threads get real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "PRAGMA synchronous=OFF;"
