"""A Spark master with two workers, which listen on loopback alone."""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from harness import ROOT

VENV = ROOT / ".venv/spark"
LOOPBACK = "127.0.0.1"
WORKERS = 2


@dataclass
class Cluster:
    url: str
    ui: str
    folder: Path
    environment: dict

    def state(self):
        return json.load(build_opener(ProxyHandler({})).open(f"{self.ui}/json/"))

    def run(self, program, *arguments):
        done = subprocess.run(
            [VENV / "bin" / program, *arguments], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]


def _free_port():
    with socket.create_server((LOOPBACK, 0)) as server:
        return server.getsockname()[1]


@contextmanager
def spark_cluster(folder):
    (home,) = VENV.glob("lib/python*/site-packages/pyspark")
    port, ui_port = _free_port(), _free_port()
    (folder / "conf").mkdir()
    settings = {
        "spark.master": (url := f"spark://{LOOPBACK}:{port}"),
        "spark.master.rest.enabled": "false",
        "spark.ui.enabled": "false",
        "spark.driver.host": LOOPBACK,
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.catalogImplementation": "hive",
        "spark.sql.shuffle.partitions": WORKERS,
    }
    (folder / "conf/spark-defaults.conf").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    environment = os.environ | {
        "SPARK_HOME": str(home),
        "SPARK_CONF_DIR": str(folder / "conf"),
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_SCALA_VERSION": "2.13",
        "PYSPARK_PYTHON": str(VENV / "bin/python"),
        "DO_NOT_TRACK": "1",
    }
    cluster = Cluster(url, f"http://{LOOPBACK}:{ui_port}", folder, environment)
    with ExitStack() as stack:

        def start(name, kind, *arguments):
            command = [home / "bin/spark-class", f"org.apache.spark.deploy.{kind}", "--host", LOOPBACK, *arguments]
            log = stack.enter_context((folder / f"{name}.log").open("w"))
            process = subprocess.Popen(list(map(str, command)), env=environment, stdout=log, stderr=log)
            stack.enter_context(process)
            stack.callback(process.terminate)

        start("master", "master.Master", "--port", port, "--webui-port", ui_port)
        for name in (f"worker{number}" for number in range(WORKERS)):
            start(name, "worker.Worker", "--cores", 1, "--memory", "1g", "-d", folder / name, "--webui-port", 0, url)
        _wait_for_workers(cluster)
        yield cluster


def _wait_for_workers(cluster):
    for _ in range(120):
        with suppress(OSError, ValueError):
            if cluster.state()["aliveworkers"] == WORKERS:
                return
        time.sleep(1)
    raise TimeoutError(f"Spark did not start. Its logs are in {cluster.folder}.")
