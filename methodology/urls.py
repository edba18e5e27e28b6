from django.urls import include, path

from desk.rights import editor_view
from methodology import views
from methodology.desk import index_settings, markdown_box, parts, translate, versions

version = [
    path("", editor_view(versions.overview), name="desk_version"),
    path("text/", editor_view(versions.edit_text), name="desk_version_text"),
    path("publish/", editor_view(versions.publish), name="desk_publish_version"),
    path("delete/", editor_view(versions.delete), name="desk_delete_version"),
    path("translations/<language>/", editor_view(translate.translate), name="desk_translate"),
    path("<kind>/add/", editor_view(parts.edit), name="desk_add_part"),
    path("<kind>/<int:part_id>/", editor_view(parts.edit), name="desk_part"),
    path("<kind>/<int:part_id>/remove/", editor_view(parts.remove), name="desk_remove_part"),
]

urlpatterns = [
    path("admin/desk/settings/", editor_view(index_settings.edit), name="desk_settings"),
    path("admin/desk/markdown/", editor_view(markdown_box.preview), name="desk_markdown"),
    path("admin/desk/methodology/new/", editor_view(versions.start), name="desk_new_version"),
    path("admin/desk/methodology/<int:version_id>/", include(version)),
    path("methodology/", views.version_page, name="methodology"),
    path("methodology/<label>/", views.version_page, name="methodology_version"),
    path("methodology/<label>/changes/", views.changes_page, name="methodology_changes"),
]
