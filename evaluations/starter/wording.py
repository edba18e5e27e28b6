"""Bringing the index's own texts from one edition to the next, without touching what an editor wrote."""

from typing import Any

from ledger.actors import OPERATOR
from methodology.profile import current_profile, describe_index
from methodology.specs import ProfileSpec, ProfileWording

TEXTS = ("introduction", "coverage", "about")


def _by_language(spec: ProfileSpec) -> dict[str, ProfileWording]:
    return {spec.language: spec, **spec.translations}


def update_wording(old: ProfileSpec, new: ProfileSpec) -> list[str]:
    """Replaces each text that is still the old edition's. Returns the names of those that are neither's."""
    profile = current_profile()
    if profile.pk is None:
        describe_index(actor=OPERATOR, spec=new)
        return []
    # By text and not by language, since an editor may have changed the index's language.
    successors = {
        getattr(wording, name): getattr(_by_language(new)[language], name)
        for language, wording in _by_language(old).items()
        for name in TEXTS
    }
    content: dict[str, Any] = ProfileSpec.model_validate(profile, from_attributes=True).model_dump()
    kept = []
    for language, wording in {profile.language: content, **content["translations"]}.items():
        for name in TEXTS:
            wording[name] = successors.get(wording[name], wording[name])
            if wording[name] not in successors.values():
                kept.append(f"{name} ({language})")
    describe_index(actor=OPERATOR, spec=ProfileSpec.checked(content))
    return kept
