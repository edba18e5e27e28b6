from django.urls import path

from evaluations.audit import views

urlpatterns = [
    path("ledger/", views.ledger, name="ledger"),
    path("ledger/<int:seq>/", views.entry_page, name="ledger_entry"),
    path("ledger/<int:seq>/leaf.json", views.leaf_file, name="ledger_leaf"),
    path("ledger/<int:seq>/body.json", views.body_file, name="ledger_body"),
    path("ledger/<int:seq>/entry.tlog-proof", views.proof_file, name="ledger_proof"),
]
