from django.contrib.sitemaps.views import sitemap
from django.urls import path
from django.views.generic import TemplateView

from evaluations.ranking.sitemaps import ReadersSitemap
from evaluations.ranking.views import agent, checklist, compare, corrections, front, lab, trial

robots = TemplateView.as_view(template_name="ranking/robots.txt", content_type="text/plain; charset=utf-8")

urlpatterns = [
    path("", front.home, name="home"),
    path("agents/<slug>/", agent.agent_page, name="agent"),
    path("agents/<slug>/evaluations/<int:evaluation_id>/", agent.agent_page, name="evaluation"),
    path("agents/<slug>/trials/<trial>/", trial.trial_page, name="trial"),
    path(
        "agents/<slug>/evaluations/<int:evaluation_id>/trials/<trial>/",
        trial.trial_page,
        name="evaluation_trial",
    ),
    path("lab/", lab.lab_page, name="lab"),
    path("axes/<key>/", checklist.axis_page, name="axis"),
    path("items/<key>/", checklist.item_page, name="item"),
    path("compare/", compare.compare, name="compare"),
    path("corrections/", corrections.corrections, name="corrections"),
    path("about/", TemplateView.as_view(template_name="ranking/about.html"), name="about"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": ReadersSitemap}}, name="sitemap"),
    path("robots.txt", robots, name="robots"),
]
