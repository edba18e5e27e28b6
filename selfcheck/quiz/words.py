"""The sentences that the quiz's script shows. It fills their `{named}` placeholders itself."""

from django.utils.translation import gettext_lazy as _

ANSWERS = {"yes": _("Yes"), "no": _("No"), "unsure": _("Not sure")}

WORDS = {
    **ANSWERS,
    "unanswered": _("No answer"),
    "defaultName": _("My agent"),
    # Questions
    "position": _("Question {number} of {total}"),
    "answered": _("{answered} of {total} answered"),
    "chooseFirst": _("Choose an answer first. “Not sure” is a fair one."),
    "roundCancelled": _("The new round is cancelled. This is your last result."),
    "lastAnswer": _("Your answer last time: {answer}"),
    "reworded": _("This question has changed since you answered it. Your other answers are kept."),
    "added": _("This question is new since your last check. Your other answers are kept."),
    # The result
    "summary": _("Yes to {yes} of {total} questions, as answered on {date}."),
    "gaps": _("The questions have changed since then. Those with no answer: {open} of {total}."),
    "count": _("{yes} of {total}"),
    "changedSince": _("These answers differ from those of {date}."),
    "unchangedSince": _("No answer has changed since {date}."),
    "notAsked": _("Not asked in these words"),
    "amongAgents": _(
        "Indexed agents with more Yes answers on these items: {more}. With as many: {same}. "
        "With fewer: {fewer}."
    ),
    # Links and files
    "linkCopied": _("Copied."),
    "linkNotCopied": _("Copy it from the box."),
    "linkDamaged": _("This link is incomplete or damaged, so it was not opened. Ask for the whole link."),
    "linkNewer": _("This link was made by a newer version of the self-check, so it was not opened."),
    "keptShared": _("A copy is now among your checks."),
    "loaded": _("Checks added from the file: {added}. None of yours was replaced."),
    "nothingNew": _("There was nothing to add that you do not already have."),
    "fileDamaged": _("“{file}” is damaged, or is not a saved self-check in UTF-8 JSON. Nothing was changed."),
    "fileNewer": _("“{file}” was saved by a newer version of the self-check. Nothing was changed."),
    "fileTooLarge": _("That file is over {megabytes} MB, too large for a self-check. Nothing was changed."),
    "deleted": _("“{name}” has been deleted."),
    "erased": _("Everything that the self-check kept in this browser has been erased."),
    "restored": _("Restored."),
    # Storage
    "blocked": _("This browser blocks local storage, so your answers will be lost when you leave this page."),
    "full": _(
        "This browser’s storage is full, so your newest answers will be lost when you leave this page."
    ),
    "newer": _(
        "Your checks were stored by a newer version of this page, and are left untouched. Reload to see "
        "them. Answers that you give here will be lost when you leave."
    ),
    "changedElsewhere": _("This check was changed in another tab. You are seeing its newest answers."),
    "removedElsewhere": _("The check that was open here was deleted in another tab."),
}
