"""Installs an agent into the lab's cache, from its maker's package or from a builder's folder."""

import datetime
import hashlib
import json
import os
import shutil
import ssl
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout
from uv import find_uv_bin

from evaluations.lab.limits import INSTALL_SECONDS
from evaluations.lab.profile import Profile
from evaluations.lab.report import Package
from evaluations.lab.room.runtimes import NODE, PYTHON, Runtime, Say, cache_folder, find_runtime
from evaluations.lab.room.walls import CERTIFICATES, HOME, SYSTEM_PATH, Mount, confined, hand_over
from ledger.errors import Refused
from ledger.files import write_whole

INSTALL = "/opt/agent"
# All that an installer is told of this machine: how to reach a registry.
_NETWORK_VARIABLES = ("http_proxy", "https_proxy", "no_proxy", "npm_config_registry", "uv_default_index")

RunConfined = Callable[..., str]


@dataclass(frozen=True)
class Installation:
    package: Package
    mounts: list[Mount]
    # Where the runtimes find programs, and what they would otherwise look for where they were built.
    environment: dict[str, str]


@contextmanager
def installed(profile: Profile, beside: Path, hidden: Collection[Path], say: Say) -> Iterator[Installation]:
    """`beside` is the profile's folder. The `hidden` files stay out of the room even if they lie in it."""
    install, runtimes = profile.install, []
    if install.npm or install.node:
        runtimes.append(find_runtime(NODE, install.node or ">=20", say))
    if install.pypi or install.python:
        runtimes.append(find_runtime(PYTHON, install.python or ">=3.11", say))
    mounts = [mount for runtime in runtimes for mount in runtime.mounts] + _certificates()
    folders = [str(runtime.program.parent) for runtime in runtimes if runtime.mounts]
    environment = {"PATH": ":".join([*folders, SYSTEM_PATH]), "SSL_CERT_FILE": CERTIFICATES}
    if terminals := [mount.seen_at for mount in mounts if mount.source.name == "terminfo"]:
        environment["TERMINFO_DIRS"] = ":".join([*terminals, ""])
    with ExitStack() as afterwards:
        if install.folder:
            folder = afterwards.enter_context(_scratch_folder()) / "agent"
            package = _copy_folder(beside / install.folder, folder, hidden)
        else:
            runtime = runtimes[0 if install.npm else -1]
            folder, package = _from_registry(profile, runtime, mounts, environment, say)
        package = package.model_copy(update={"runtimes": [runtime.name for runtime in runtimes]})
        yield Installation(package, [*mounts, Mount(folder, INSTALL)], environment)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """A folder for one run. Those of runs that were killed are no longer locked, and are removed here."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with ExitStack() as in_use:
        with FileLock(cache_folder() / "copies.lock"):
            for left in cache_folder().glob("copy-*"):
                with suppress(Timeout, OSError), FileLock(left / "in-use", timeout=0):
                    shutil.rmtree(left)
            scratch = tempfile.TemporaryDirectory(
                prefix="copy-", dir=cache_folder(), ignore_cleanup_errors=True
            )
            folder = Path(in_use.enter_context(scratch))
            in_use.enter_context(FileLock(folder / "in-use"))
        yield folder


def _certificates() -> list[Mount]:
    bundle = ssl.get_default_verify_paths().cafile or CERTIFICATES
    return [Mount(Path(bundle), CERTIFICATES)] if Path(bundle).is_file() else []


def _copy_folder(source: Path, copy: Path, hidden: Collection[Path]) -> Package:
    """Runs a copy, so that the hash is of what ran, whatever is edited meanwhile."""
    if not source.is_dir():
        raise Refused(f"install › folder: there is no folder {source}.")
    left_out = {path.resolve() for path in (*hidden, cache_folder())}

    def private(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name in (".git", ".env") or Path(folder, name) in left_out]

    shutil.copytree(source.resolve(), copy, symlinks=True, ignore=private)
    digest = hashlib.sha256()
    for path in [copy, *sorted(copy.rglob("*"))]:
        digest.update(os.fsencode(path.relative_to(copy)) + b"\0")
        if path.is_symlink():
            digest.update(os.fsencode(path.readlink()))
            continue
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
        if path.is_file():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return Package(source="folder", name=source.resolve().name, hash=f"sha256-{digest.hexdigest()}")


def _from_registry(
    profile: Profile, runtime: Runtime, mounts: list[Mount], environment: dict[str, str], say: Say
) -> tuple[Path, Package]:
    name, fetch = (profile.install.npm, _npm) if profile.install.npm else (str(profile.install.pypi), _pypi)
    label = f"{name} {profile.version} {runtime.name}"
    # A virtual environment names its interpreter, so each runtime needs an install of its own.
    folder = (
        cache_folder() / "agents" / hashlib.sha256(f"{label} {runtime.program}".encode()).hexdigest()[:16]
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    receipt = folder.with_suffix(".json")
    with FileLock(folder.with_suffix(".lock")):
        if not (receipt.exists() and folder.is_dir()):
            say(f"Installing {name} {profile.version}")
            receipt.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            hand_over(folder)
            run = _installer([*mounts, Mount(folder, INSTALL, writable=True)], environment)
            try:
                package = fetch(run, name, profile.version, runtime)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
            write_whole(receipt, package.model_dump_json().encode())
    return folder, Package.model_validate_json(receipt.read_bytes())


def _installer(mounts: list[Mount], environment: dict[str, str]) -> RunConfined:
    """Packages run code as they install. They get the network for it, and none of the user's files."""
    network = {name: value for name, value in os.environ.items() if name.lower() in _NETWORK_VARIABLES}
    environment = environment | network | {"HOME": HOME, "LANG": "C.UTF-8", "UV_LINK_MODE": "copy"}
    environment["NODE_EXTRA_CA_CERTS"] = CERTIFICATES
    options = ["--share-net", "--tmpfs", HOME, "--tmpfs", "/tmp"]
    for path in ("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf"):
        options += ["--ro-bind-try", path, path]
    mounts = [*mounts, Mount(Path(find_uv_bin()), "/opt/uv")]

    def run(*program: str | Path, typed: str = "") -> str:
        command = confined(options, mounts, list(map(str, program)))
        try:
            done = subprocess.run(
                command, env=environment, input=typed, capture_output=True, text=True, timeout=INSTALL_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Refused(f"The install took more than {INSTALL_SECONDS // 60} minutes.") from None
        if done.returncode:
            raise Refused(f"The agent could not be installed:\n{done.stderr.strip()[-2000:]}")
        return done.stdout

    return run


def _npm(run: RunConfined, name: str, version: str, runtime: Runtime) -> Package:
    beside_node = [mount for mount in runtime.mounts if (mount.source / "node_modules/npm").is_dir()]
    if not beside_node and not shutil.which("npm", path=SYSTEM_PATH):
        raise Refused("This agent is installed with npm, which is missing. Try `apt install npm`.")
    npm = ["node", f"{beside_node[0].seen_at}/node_modules/npm/bin/npm-cli.js"] if beside_node else ["npm"]
    about = json.loads(run(*npm, "view", "--json", f"{name}@{version}", "version", "dist", "time"))
    if not isinstance(about, dict) or about.get("version") != version:
        raise Refused(f"“{version}” is not one exact version of {name}.")
    run(*npm, "install", "--global", "--prefix", INSTALL, "--no-audit", "--no-fund", f"{name}@{version}")
    released = about.get("time", {}).get(version)
    return Package(
        source="npm",
        name=name,
        hash=about["dist"].get("integrity") or f"sha1-{about['dist']['shasum']}",
        released=released and datetime.date.fromisoformat(released[:10]),
    )


def _pypi(run: RunConfined, name: str, version: str, runtime: Runtime) -> Package:
    uv, wanted = ("/opt/uv", "--quiet", "--no-config"), f"{name}=={version}"
    run(*uv, "venv", "--python", runtime.program, INSTALL)
    lock = run(
        *uv, "pip", "compile", "-p", INSTALL, "--no-deps", "--format", "pylock.toml", "-", typed=wanted
    )
    [release] = tomllib.loads(lock)["packages"]
    file = release["wheels"][0] if release.get("wheels") else release["sdist"]
    # By its address, so that the hash is that of the file that was installed.
    run(*uv, "pip", "install", "-p", INSTALL, "--compile-bytecode", f"{name} @ {file['url']}")
    return Package(
        source="pypi",
        name=name,
        hash=f"sha256-{file['hashes']['sha256']}",
        released=file["upload-time"].date() if "upload-time" in file else None,
    )
