from django.urls import path

from desk.rights import editor_view
from evaluations.inbox.views import change_following

view = editor_view(change_following)

urlpatterns = [
    path("admin/desk/agents/<int:agent_id>/unfollow/", view, {"follow": False}, name="desk_unfollow"),
    path("admin/desk/agents/<int:agent_id>/follow/", view, {"follow": True}, name="desk_follow"),
]
