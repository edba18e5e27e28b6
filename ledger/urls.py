import re

from django.urls import path, re_path

from ledger import views
from ledger.records import attachments

urlpatterns = [
    path("checkpoint", views.checkpoint, name="log_checkpoint"),
    path("key", views.key, name="log_key"),
    path("tile/<path:path>", views.tile, name="log_tile"),
    path("bodies.jsonl", views.bodies, name="log_bodies"),
]
for record, file in attachments():
    pattern = "(?P<seq>[0-9]{1,18})".join(map(re.escape, file.path.split("{seq}")))
    urlpatterns.append(re_path(f"^{pattern}$", views.attached_file, {"record": record}, name=file.route))
