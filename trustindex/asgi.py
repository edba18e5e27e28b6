"""What `serve` runs. Unlike `trustindex.wsgi`, it needs no proxy to shield it from slow clients."""

from trustindex import wsgi

# isort: split
# This needs the models, which the import above loads.
from trustindex.serving.gateway import Gateway

application = Gateway(wsgi.cached_site, wsgi.proxies)
