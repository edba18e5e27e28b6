from ledger.moved import moved_names

_RIGHTS = {name: f"desk.rights:{name}" for name in ("View", "actor_of", "editor_view", "grader_view")}
moved_names(
    __name__, EditorsAdmin="desk.navigation:EditorsAdmin", desk_page="desk.pages:desk_page", **_RIGHTS
)
