from ledger.moved import moved_module

moved_module(__name__, "desk.forms")
