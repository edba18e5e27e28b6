"""Finds and reads profiles: those shipped in this folder, and a builder's own."""

from pathlib import Path

import yaml

from evaluations.lab.limits import PROFILE_BYTES
from evaluations.lab.profile import Profile
from ledger.errors import Refused

SHIPPED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.yaml"))}


def find_profile(typed: str) -> Path:
    if path := SHIPPED.get(typed.casefold()):
        return path
    if Path(typed).is_file():
        return Path(typed)
    raise Refused(f"“{typed}” is neither a profile's file nor a shipped agent: {', '.join(SHIPPED)}.")


def read_profile(path: Path, version: str | None = None) -> Profile:
    try:
        if path.stat().st_size > PROFILE_BYTES:
            raise Refused(f"A profile can be {PROFILE_BYTES:,} bytes at most.")
        data = yaml.load(path.read_bytes(), _StrictLoader)
        if not isinstance(data, dict):
            raise Refused("A profile is keys with values, such as `agent:` and `command:`.")
        return Profile.checked(data | ({} if version is None else {"version": version}))
    except (OSError, RecursionError, ValueError, yaml.YAMLError, Refused) as error:
        raise Refused(f"The profile {path} cannot be used.\n{error}") from None


class _StrictLoader(yaml.SafeLoader):
    """Refuses a key that is given twice, which YAML would settle silently, and aliases, which can explode."""

    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        if self.check_event(yaml.AliasEvent):
            raise Refused(f"line {self.line + 1}: write the value out, since a profile takes no alias")
        node = super().compose_node(parent, index)
        if isinstance(node, yaml.MappingNode):
            keys = [key.value for key, _ in node.value]
            if twice := [key for key in keys if keys.count(key) > 1]:
                raise Refused(f"{twice[0]}: this key is given twice")
        return node
