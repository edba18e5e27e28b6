"""What `serve` runs. Unlike `trustindex.wsgi`, it needs no proxy to shield it from slow clients."""

import sys

from trustindex import wsgi

# isort: split
# This needs the models, which the import above loads.
from trustindex.serving.gateway import Gateway

# The event loop waits this long for its turn, several times a request, while a thread is making a page.
sys.setswitchinterval(0.001)
application = Gateway(wsgi.cached_site, wsgi.proxies)
