import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from trustindex.serving.proxies import Proxies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")
django_application = get_wsgi_application()

# These need the models.
from evaluations.outcomes.tasks import sweep_without_redis  # noqa: E402
from trustindex.mail.tasks import mail_without_redis  # noqa: E402
from trustindex.page_cache import PageCache  # noqa: E402

sweep_without_redis()
mail_without_redis()
cached_site = PageCache(django_application, settings.PAGE_CACHE_BYTES)
proxies = Proxies(settings.TRUSTED_PROXIES)
application = proxies.wrap(cached_site) if proxies.networks else cached_site
