from importlib import import_module

from django.apps import AppConfig


class TrustIndexConfig(AppConfig):
    name = "trustindex"

    def ready(self) -> None:
        # Binds the apps' shared tasks to our broker.
        import_module("trustindex.celery")
