"""The site: settings, URLs, the Celery app and the `trustindex` command. Importing it loads no Django."""

from trustindex_base.recording import Run, record

__all__ = ["Run", "record"]
