from django.urls import path

from evaluations.ranking.reuse import badges, downloads, feeds, sharing

urlpatterns = [
    path("scores.csv", downloads.scores_csv, name="scores_csv"),
    path("answers.csv", downloads.answers_csv, name="answers_csv"),
    path("corrections/feed.atom", feeds.corrections_feed, name="corrections_feed"),
    path("ledger/feed.atom", feeds.changes_feed, name="changes_feed"),
    path("agents/<slug>/feed.atom", feeds.agent_feed, name="agent_feed"),
    path("agents/<slug>/badge.svg", badges.badge, name="agent_badge"),
    path("agents/<slug>/axes/<axis>/badge.svg", badges.badge, name="axis_badge"),
    path("agents/<slug>/picture.svg", sharing.agent_svg, name="agent_picture"),
    path("ranking.svg", sharing.ranking_svg, name="ranking_svg"),
    path("ranking.png", sharing.ranking_png, name="ranking_png"),
    path("embed/", sharing.embedded_ranking, name="embed"),
]
