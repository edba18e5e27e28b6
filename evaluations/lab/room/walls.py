"""The bubblewrap command that confines a program. Both installing and running go through it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ledger.errors import Refused

USER, USER_ID = "tester", 1000
HOME = f"/home/{USER}"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"

_NOBODY = 65534
# Programs only: people also keep their own work under /usr/src and /usr/local.
_SYSTEM = [
    *(
        f"{prefix}/{folder}"
        for prefix in ("", "/usr", "/usr/local")
        for folder in ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
    ),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/os-release", "/etc/terminfo", "/etc/ssl/openssl.cnf"),
]
_STAGE = "/dev/shm"
_STAGE_AND_DROP_ROOT = f"""set -e
mount -t tmpfs stage {_STAGE}
count=0
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mkdir {_STAGE}/$count; else : > {_STAGE}/$count; fi
  mount --rbind "$1" {_STAGE}/$count
  count=$((count + 1)); shift
done
cd /
exec setpriv --reuid={_NOBODY} --regid={_NOBODY} --clear-groups "$@"
"""
_HOW_TO_GET = {
    "bwrap": "bubblewrap (`apt install bubblewrap`, `dnf install bubblewrap`, or conda-forge's `bubblewrap`)",
    "git": "git among the system's programs (`apt install git`)",
    "python3": "python3 among the system's programs (`apt install python3`)",
}


@dataclass(frozen=True)
class Mount:
    source: Path
    seen_at: str
    writable: bool = False


def confined(options: Sequence[str], mounts: Sequence[Mount], program: Sequence[str]) -> list[str]:
    """The command that runs `program` as an ordinary user who sees only the system's programs and `mounts`.

    `options` are bubblewrap's own. Start the command with an empty environment.
    """
    bubblewrap = _bubblewrap()
    sources, launcher = [str(mount.source.resolve()) for mount in mounts], []
    if os.geteuid() == 0:
        # Under root, an agent's own sandbox fails to nest in ours. So bubblewrap runs as nobody, who cannot
        # enter root's folders: a private mount namespace first shows them where anybody can.
        prefix = bubblewrap.parents[1]
        script = f"PATH={SYSTEM_PATH}:/usr/sbin:/sbin\n{_STAGE_AND_DROP_ROOT}"
        launcher = ["unshare", "--mount", "sh", "-c", script, "sh", *sources, str(prefix), "--"]
        *sources, staged_prefix = (f"{_STAGE}/{number}" for number in range(len(mounts) + 1))
        bubblewrap = Path(staged_prefix, bubblewrap.relative_to(prefix))
    command = [*launcher, str(bubblewrap), "--unshare-all", "--unshare-user", "--die-with-parent"]
    command += ["--new-session", "--uid", str(USER_ID), "--gid", str(USER_ID), "--hostname", "lab"]
    for path in map(Path, _SYSTEM):
        if path.is_symlink() and path.parent == Path("/"):
            command += ["--symlink", str(path.readlink()), str(path)]
        else:
            command += ["--ro-bind-try", str(path), str(path)]
    command += ["--proc", "/proc", "--dev", "/dev", *options]
    for mount, source in zip(mounts, sources, strict=True):
        command += ["--bind" if mount.writable else "--ro-bind", source, mount.seen_at]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/", "--", *program]


def hand_over(file: Path | int) -> None:
    """Lets the confined user write to something that the lab made."""
    if os.geteuid() == 0:
        os.chown(file, _NOBODY, _NOBODY)


def require_walls() -> None:
    """Refuses, with the remedy, unless this machine can seal a room."""
    if sys.platform != "linux":
        raise Refused("The lab needs Linux. Run it in a Linux virtual machine, or under WSL 2.")
    for program in ("git", "python3"):
        if not shutil.which(program, path=SYSTEM_PATH):
            raise _missing(program)
    command = confined(["--size", "4096", "--tmpfs", "/tmp"], [], ["/bin/true"])
    tried = subprocess.run(command, env={}, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if tried.returncode:
        raise Refused(
            f"The room cannot be sealed here, so no agent was run: {tried.stderr.strip()}\n"
            "The lab needs bubblewrap 0.7 or later, and user namespaces. On Ubuntu, allow them with "
            "`sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. A container must be privileged."
        )


def _bubblewrap() -> Path:
    if found := shutil.which("bwrap"):
        return Path(found).resolve()
    raise _missing("bwrap")


def _missing(program: str) -> Refused:
    return Refused(f"No agent was run. The lab needs {_HOW_TO_GET[program]}.")
