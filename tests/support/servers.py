"""Real servers on loopback, started for the tests and stopped after them."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "s3cret-pw"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def postgres_programs():
    on_path = [Path(found).parent] if (found := shutil.which("initdb")) else []
    return [*sorted(Path("/usr/lib/postgresql").glob("*/bin")), *on_path][-1]


def server_user():
    """PostgreSQL and pgbouncer refuse to run as root."""
    return "postgres" if os.geteuid() == 0 else None


def wait_for_port(port, server, log):
    for _ in range(2400):
        assert server.poll() is None, log.read_text()
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise TimeoutError(log.read_text())


@contextmanager
def postgres_server():
    """Yields the superuser's address. Text is sorted by a language's rules, as on most real servers."""
    programs, user = postgres_programs(), server_user()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(PASSWORD)

        def call(program, *words):
            command = [programs / program, "-D", f"{folder}/data", *words]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        port = free_port()
        login = ["-U", "admin", "-A", "scram-sha-256", f"--pwfile={folder}/password"]
        call(
            "initdb",
            *login,
            "-E",
            "UTF8",
            "--locale=C",
            "--locale-provider=icu",
            "--icu-locale=en",
            "--no-sync",
        )
        call("pg_ctl", "start", "-w", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://admin:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            call("pg_ctl", "stop", "-m", "immediate")


@contextmanager
def pgbouncer(server_port, role):
    """Yields the role's address through a pooler in transaction mode, which takes its sessions in turn."""
    program, port = shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", free_port()
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        if user := server_user():
            shutil.chown(folder, user)
        Path(folder, "users").write_text(f'"{role}" "{PASSWORD}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={server_port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        server = subprocess.Popen([program, "pgbouncer.ini"], cwd=folder, user=user, stdout=log, stderr=log)
        try:
            wait_for_port(port, server, Path(folder, "log"))
            yield f"postgresql://{role}:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            server.kill()
            server.wait()


def spark_environment():
    return os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}


@contextmanager
def spark_connect_server(memory="3g"):
    """Yields its address."""
    import pyspark

    port = free_port()
    settings = {
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.ui.enabled": "false",
        # The optimizing compiler would take a core, and tests end before it pays.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "spark.log.level": "WARN",
        "spark.sql.shuffle.partitions": 2,
    }
    command = [Path(pyspark.__file__).parent / "bin" / "spark-submit", "--master", "local[2]"]
    command += [
        "--driver-memory",
        memory,
        "--class",
        "org.apache.spark.sql.connect.service.SparkConnectServer",
    ]
    command += [word for name, value in settings.items() for word in ("--conf", f"{name}={value}")]
    environment = spark_environment() | {"SPARK_HOME": str(Path(pyspark.__file__).parent)}
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            wait_for_port(port, server, Path(folder, "log"))
            yield f"sc://127.0.0.1:{port}"
        finally:
            server.kill()
            server.wait()
