from django.urls import include, path

from desk.rights import editor_view, grader_view
from evaluations.grading.views import agreement, grade, lab, maker, manage, review

evaluation = [
    path("describe/", editor_view(manage.describe), name="desk_describe"),
    path("report/", editor_view(lab.attach), name="desk_attach_report"),
    path("abandon/", editor_view(manage.abandon), name="desk_abandon"),
    path("assign/", editor_view(manage.assign), name="desk_assign"),
    path("disagreements/", editor_view(review.disagreements), name="desk_disagreements"),
    path("answers/", editor_view(review.answers), name="desk_answers"),
    path("answers/<str:item_key>/", editor_view(review.ruling), name="desk_ruling"),
    path("invite/", editor_view(maker.invite), name="desk_invite"),
    path("revoke/", editor_view(maker.revoke), name="desk_revoke"),
]
assignment = [
    path("", grader_view(grade.grade), name="desk_grade"),
    path("save/", grader_view(grade.autosave), name="desk_autosave"),
    path("submit/", grader_view(grade.submit), name="desk_submit"),
    path("reassign/", editor_view(manage.reassign), name="desk_reassign"),
    path("unassign/", editor_view(manage.unassign), name="desk_unassign"),
    path("send-back/", editor_view(manage.send_back), name="desk_send_back"),
]

urlpatterns = [
    path("admin/desk/start/", editor_view(manage.start), name="desk_start"),
    path("admin/desk/carry-forward/", editor_view(manage.carry_forward), name="desk_carry_forward"),
    path("admin/desk/agreement/", editor_view(agreement.report), name="desk_agreement"),
    path("admin/desk/evaluations/<int:evaluation_id>/", include(evaluation)),
    path("admin/desk/assignments/<int:assignment_id>/", include(assignment)),
    path("reply/", maker.reply, name="maker_reply"),
]
