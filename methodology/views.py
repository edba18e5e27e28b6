"""The methodology's public pages."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from methodology.changes import diff_versions
from methodology.checklist import checklist_of
from methodology.models import Version
from methodology.versions import published_versions


def _labelled(versions: list[Version], label: str) -> Version:
    for version in versions:
        if version.label == label:
            return version
    raise Http404


def _before(versions: list[Version], version: Version) -> Version | None:
    place = versions.index(version)
    return versions[place - 1] if place else None


@require_safe
def version_page(request: HttpRequest, label: str | None = None) -> HttpResponse:
    """Shows one published version, by default the newest."""
    versions = list(published_versions())
    if label is None and not versions:
        return render(request, "methodology/none_yet.html")
    version = versions[-1] if label is None else _labelled(versions, label)
    checklist = checklist_of(version)
    context = {
        "version": version,
        "previous": _before(versions, version),
        "newest": versions[-1],
        "versions": versions[::-1],
        "checklist": checklist,
        "questions": checklist.questions(),
        "weighted": version.weighting == "axes" and len({a.weight for a in checklist.axes.values()}) > 1,
    }
    return render(request, "methodology/version.html", context)


@require_safe
def changes_page(request: HttpRequest, label: str) -> HttpResponse:
    """Shows what changed since the version in `?since=`, by default the one before."""
    versions = list(published_versions())
    version = _labelled(versions, label)
    since = request.GET.get("since")
    other = _labelled(versions, since) if since else _before(versions, version)
    context = {
        "version": version,
        "other": other,
        "others": [each for each in reversed(versions) if each != version],
        "diff": diff_versions(other, version) if other else None,
    }
    return render(request, "methodology/changes.html", context)
