"""Celery's `shared_task`, tied to the site's broker. Commands that queue nothing never import Celery."""

from importlib import import_module

from celery import shared_task as shared_task
from django.conf import settings

import_module(settings.TASK_APP)
