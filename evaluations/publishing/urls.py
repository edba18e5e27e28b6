from django.urls import include, path

from desk.rights import editor_view
from evaluations.publishing import views
from evaluations.publishing.desk import agents, correct, publish, release, responses, withdraw

desk = [
    path("publish/", editor_view(publish.publish), name="desk_publish"),
    path("evaluations/<int:evaluation_id>/correct/", editor_view(correct.correct), name="desk_correct"),
    path("evaluations/<int:evaluation_id>/withdraw/", editor_view(withdraw.withdraw), name="desk_withdraw"),
    path(
        "evaluations/<int:evaluation_id>/statement-links/",
        editor_view(responses.statement_links),
        name="desk_statement_links",
    ),
    path(
        "statement-links/<int:link_id>/revoke/",
        editor_view(responses.revoke_statement_link),
        name="desk_revoke_statement_link",
    ),
    path("statements/<int:statement_id>/", editor_view(responses.review_statement), name="desk_statement"),
    path("challenges/<int:challenge_id>/", editor_view(responses.rule_on_challenge), name="desk_challenge"),
    path(
        "inherited/<int:answer_id>/stands/<int:correction_id>/",
        editor_view(responses.let_answer_stand),
        name="desk_let_stand",
    ),
    path("agents/add/", editor_view(agents.add_agent), name="desk_add_agent"),
    path("agents/<int:agent_id>/", editor_view(agents.change_agent), name="desk_agent"),
    path("agents/<slug>/release/", editor_view(release.release), name="start_release"),
]

urlpatterns = [
    path("admin/desk/", include(desk)),
    path("challenge/<int:evaluation_id>/<item_key>/", views.challenge, name="challenge"),
    path("challenges/<slug:token>/", views.challenge_status, name="challenge_status"),
    path("statement/<slug:token>/", views.statement, name="statement"),
]
