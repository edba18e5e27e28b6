from django.urls import path

from ledger import views

urlpatterns = [
    path("checkpoint", views.checkpoint, name="log_checkpoint"),
    path("key", views.key, name="log_key"),
    path("tile/<path:path>", views.tile, name="log_tile"),
    path("bodies.jsonl", views.bodies, name="log_bodies"),
]
