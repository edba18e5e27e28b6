"""Going through an upload page as a browser does."""

from django.core.files.uploadedfile import SimpleUploadedFile


def preview(client, url, content, name="sheet.csv", **fields):
    content = content.encode() if isinstance(content, str) else content
    return client.post(url, {"file": SimpleUploadedFile(name, content), **fields})


def again(client, url, page, **fields):
    return client.post(url, {"held": page.context["form"]["held"].value(), **fields})


def confirm(client, url, page, **fields):
    return again(client, url, page, confirm=page.context["seen"], **fields)


def listed_problems(page):
    return [
        (problem["place"].row, problem["place"].column, problem["cause"])
        for problem in page.context["problems"]
    ]
