"""What `.ci/clusters` runs. `start` prints only the `export` lines that switch the tests on."""

import fcntl
import hashlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

OPENSEARCH = "3.5.0"
START_SECONDS, STOP_SECONDS = 600, 60
CACHE = Path(os.environ.get("QUOTH_CI_CACHE") or user_cache_path("quoth-ci"))
# One for each checkout, and short: Ray's socket paths must fit in 107 bytes.
_CHECKOUT = hashlib.sha256(os.fsencode(Path(__file__).resolve())).hexdigest()[:8]
STATE = Path(tempfile.gettempdir(), f"quoth-{_CHECKOUT}")


def main(action: str, *names: str) -> None:
    if action == "hold-ray":
        return hold_ray()
    if action == "install":
        installed_opensearch()
        return None
    starters = {"opensearch": start_opensearch, "ray": start_ray}
    names = names or tuple(starters)
    if action not in ("start", "stop") or set(names) - starters.keys():
        sys.exit("usage: .ci/clusters install | start|stop [opensearch] [ray]")
    for name in names:
        stop(name)
    if action == "start":
        try:
            exports = [starters[name]() for name in names]
        except BaseException:
            for name in names:
                stop(name)
            raise
        for name, value in (pair for some in exports for pair in some.items()):
            sys.stdout.write(f"export {name}={shlex.quote(value)}\n")
    return None


def start_opensearch() -> dict[str, str]:
    prefix, folder = installed_opensearch(), new_folder("opensearch")
    home = prefix / "libexec/opensearch"
    settings = {
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": 0,  # any free one, which it writes into logs/http.ports
        "transport.port": 0,
        "node.portsfile": "true",
        "path.data": folder / "data",
        "path.logs": folder / "logs",
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    command = [home / "bin/opensearch", *(f"-E{name}={value}" for name, value in settings.items())]
    (folder / "tmp").mkdir()
    environment = {
        "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
        "OPENSEARCH_JAVA_OPTS": "-Xms512m -Xmx512m -XX:TieredStopAtLevel=1",
        "OPENSEARCH_PATH_CONF": str(shutil.copytree(home / "config", folder / "config")),
        "OPENSEARCH_TMPDIR": str(folder / "tmp"),
        "HOSTNAME": "localhost",
    }
    user = None
    if os.geteuid() == 0:  # OpenSearch refuses to run as root
        user = "nobody"
        for path in (folder, *folder.rglob("*"), home / "logs", *(home / "logs").iterdir()):
            shutil.chown(path, user)

    def ready() -> dict[str, str]:
        address = "http://" + (folder / "logs/http.ports").read_text().split()[0]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.open(f"{address}/_cluster/health?wait_for_status=green", timeout=60).close()
        return {"QUOTH_TEST_OPENSEARCH": address}

    return launch(folder, command, environment, ready, user)


def installed_opensearch() -> Path:
    # Root's cache folder is closed to the user that OpenSearch will run as.
    is_shared = os.geteuid() == 0 and "QUOTH_CI_CACHE" not in os.environ
    prefix = (Path("/var/cache/quoth-ci") if is_shared else CACHE) / f"opensearch-{OPENSEARCH}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "installed").exists():
            if not shutil.which("micromamba"):
                sys.exit("OpenSearch is installed with micromamba, which is not on the PATH")
            shutil.rmtree(prefix, ignore_errors=True)
            create = ["micromamba", "create", "-yq", "-p", str(prefix), "--override-channels"]
            packages = ["-c", "conda-forge", f"opensearch={OPENSEARCH}"]
            subprocess.run([*create, *packages], check=True, stdout=sys.stderr)
            for name in ("plugins", "extensions", "logs"):  # it looks into them, even if empty
                (prefix / "libexec/opensearch" / name).mkdir(exist_ok=True)
            (prefix / "installed").touch()
    return prefix


def start_ray() -> dict[str, str]:
    folder = new_folder("ray")

    def ready() -> dict[str, str]:
        address, token = (folder / "ready").read_text().split()
        return {"QUOTH_TEST_RAY": address, "QUOTH_TEST_RAY_TOKEN": token}

    command = [sys.executable, Path(__file__).resolve(), "hold-ray"]
    return launch(folder, command, {"RAY_TMPDIR": str(folder)}, ready)


def hold_ray() -> None:
    """Keeps two nodes up until told to end. `ray start` would not keep both on loopback."""
    from quoth.api.ray_connection import loopback_only

    with loopback_only():
        from ray.cluster_utils import Cluster

        cluster = Cluster()
        node = {"num_cpus": 1, "node_ip_address": "127.0.0.1"}
        cluster.add_node(**node, include_dashboard=False)
        cluster.add_node(**node)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        written = STATE / "ray/written"
        written.write_text(f"{cluster.address} {os.environ['RAY_AUTH_TOKEN']}")
        written.rename(written.with_name("ready"))
        try:
            while True:
                signal.pause()
        finally:
            cluster.shutdown()


def new_folder(name: str) -> Path:
    STATE.mkdir(exist_ok=True)
    STATE.chmod(0o755)
    (STATE / name).mkdir(mode=0o700)
    return STATE / name


def launch(
    folder: Path,
    command: list,
    environment: dict[str, str],
    ready: Callable[[], dict[str, str]],
    user: str | None = None,
) -> dict[str, str]:
    with (folder / "output").open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            user=user,
        )
    (STATE / f"{folder.name}.pid").write_text(f"{process.pid}\n{started(process.pid)}")
    end = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < end:
        with suppress(OSError, IndexError):
            return ready()
        time.sleep(0.5)
    sys.exit(f"{folder.name} did not start:\n{(folder / 'output').read_text()[-6000:]}")


def stop(name: str) -> None:
    record = STATE / f"{name}.pid"
    if record.exists():
        number, since = record.read_text().split("\n", 1)
        pid, end = int(number), time.monotonic() + STOP_SECONDS
        # An old record's number may since have gone to another process.
        if since and started(pid) == since:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)
                while started(pid) and time.monotonic() < end:
                    time.sleep(0.2)
                os.killpg(pid, signal.SIGKILL)
        record.unlink()
    shutil.rmtree(STATE / name, ignore_errors=True)


def started(pid: int) -> str:
    """When a live process started, or nothing if there is none."""
    command = ["ps", "-o", "stat=,lstart=", "-p", str(pid)]
    state, _, since = subprocess.run(command, capture_output=True, text=True).stdout.partition(" ")
    return "" if state.startswith("Z") else since.strip()


if __name__ == "__main__":
    main(*sys.argv[1:] or ["help"])
