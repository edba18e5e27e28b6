from typing import Any

from django import template

register = template.Library()

# Daily work first and housekeeping last, in every language. Any other list comes between.
PLACES = {"Evaluation": -3, "Agent": -2, "Version": -1, "Profile": 1, "User": 2, "Redaction": 3}


@register.filter
def desk_sections(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    models = [model for app in apps for model in app["models"] if model["admin_url"]]
    return sorted(models, key=lambda model: (PLACES.get(model["object_name"], 0), model["object_name"]))
