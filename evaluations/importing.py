from ledger.moved import moved_module

moved_module(__name__, "evaluations.publishing.importing")
