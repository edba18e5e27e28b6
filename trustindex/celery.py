"""The Celery app: `celery -A trustindex.celery worker`, and likewise `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trustindex.settings")

app = Celery("trustindex")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# For every thread, whichever of them imports this first.
app.set_default()
