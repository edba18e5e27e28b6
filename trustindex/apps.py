from django.apps import AppConfig


class TrustIndexConfig(AppConfig):
    name = "trustindex"
