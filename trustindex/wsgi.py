import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")
django_application = get_wsgi_application()

# These need the models.
from evaluations.outcomes.tasks import sweep_without_redis  # noqa: E402
from trustindex.page_cache import PageCache  # noqa: E402

sweep_without_redis()
application = PageCache(django_application, settings.PAGE_CACHE_BYTES)
if settings.TRUSTED_PROXIES:
    # It reads X-Forwarded-For from the right, so a client cannot forge its own address.
    application = wrap_wsgi_with_proxy_headers(application, settings.TRUSTED_PROXIES)
