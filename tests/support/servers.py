"""Real servers on loopback, started for the tests and stopped after them."""

import math
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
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
    with tempfile.TemporaryDirectory() as folder:
        if user := server_user():
            shutil.chown(folder, user)
        Path(folder, "users").write_text(f'"{role}" "{PASSWORD}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={server_port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        with _serving([program, "pgbouncer.ini"], folder, port, user=user):
            yield f"postgresql://{role}:{PASSWORD}@127.0.0.1:{port}/postgres"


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
    with tempfile.TemporaryDirectory() as folder, _serving(command, folder, port, env=environment):
        yield f"sc://127.0.0.1:{port}"


@contextmanager
def _serving(command, folder, port, **options):
    with Path(folder, "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log, **options)
        try:
            wait_for_port(port, server, Path(folder, "log"))
            yield
        finally:
            server.kill()
            server.wait()


@contextmanager
def mariadb_server():
    """Yields an administrator's URL, without a database. New tables are latin1, as on many old servers."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        common = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=8M"]
        common += ["--user=root"] * (os.geteuid() == 0)
        subprocess.run(["mariadb-install-db", *common, "--skip-test-db"], check=True, capture_output=True)
        Path(folder, "init.sql").write_text(
            f"CREATE USER admin IDENTIFIED BY '{PASSWORD}';\nGRANT ALL ON *.* TO admin WITH GRANT OPTION;\n"
        )
        command = [
            shutil.which("mariadbd") or "/usr/sbin/mariadbd",
            *common,
            f"--init-file={folder}/init.sql",
        ]
        command += ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
        command += ["--character-set-server=latin1", "--default-time-zone=+05:00", "--skip-name-resolve"]
        with _serving([*command, "--innodb-flush-log-at-trx-commit=0"], folder, port):
            yield f"mysql://admin:{PASSWORD}@127.0.0.1:{port}"


@contextmanager
def s3_server():
    """Yields the variables that point every S3 client at it, and at nothing else."""
    port = free_port()
    command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, _serving(command, folder, port):
        yield {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "tests",
            "AWS_SECRET_ACCESS_KEY": PASSWORD,
            "AWS_REGION": "us-east-1",
            "AWS_ALLOW_HTTP": "true",
            "AWS_EC2_METADATA_DISABLED": "true",
        }


@contextmanager
def cutting_proxy(port, after_bytes, *, of_requests=False):
    """Yields a port that leads to this one, and drops each connection after so many bytes of answers."""
    listener = socket.create_server(("127.0.0.1", 0))

    def forward(source, target, left):
        with suppress(OSError):
            while left > 0 and (block := source.recv(2**16)):
                target.sendall(block)
                left -= len(block)
        for end in (source, target):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            while True:
                client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                for ends, is_cut in (((client, server), of_requests), ((server, client), not of_requests)):
                    limit = after_bytes if is_cut else math.inf
                    threading.Thread(target=forward, args=[*ends, limit], daemon=True).start()

    threading.Thread(target=serve, daemon=True).start()
    with listener:
        yield listener.getsockname()[1]
