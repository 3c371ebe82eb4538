"""SeaweedFS, a real S3-compatible server, on loopback."""

import json
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from pyarrow import fs

BUCKET = "indexes"
_WEED = shutil.which("weed") or Path(sys.prefix, "seaweedfs", "bin", "weed")
_PORTS = [
    f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]
_START_SECONDS = 90


class S3Server:
    def __init__(self, process, port, access_key, secret_key):
        self.process = psutil.Process(process.pid)
        self.port = port
        self.variables = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": access_key,
            "AWS_SECRET_ACCESS_KEY": secret_key,
            "AWS_REGION": "us-east-1",
            "AWS_DEFAULT_REGION": "us-east-1",
        }
        self.files = fs.S3FileSystem(
            endpoint_override=self.variables["AWS_ENDPOINT_URL"],
            access_key=access_key,
            secret_key=secret_key,
            region="us-east-1",
            allow_bucket_creation=True,
            retry_strategy=fs.AwsStandardS3RetryStrategy(max_attempts=1),
        )

    def objects(self, url):
        """The size of each object under an s3:// URL, by the rest of its name."""
        folder = url.removeprefix("s3://")
        found = self.files.get_file_info(fs.FileSelector(folder, True, True))
        return {info.path.removeprefix(f"{folder}/"): info.size for info in found if info.is_file}

    @contextmanager
    def paused(self):
        """Meanwhile it accepts connections, and answers nothing."""
        self.process.suspend()
        try:
            yield
        finally:
            self.process.resume()


@contextmanager
def running_s3_server(folder):
    access_key, secret_key = "test" + secrets.token_hex(8), secrets.token_hex(20)
    keys = {"accessKey": access_key, "secretKey": secret_key}
    user = {"name": "test", "credentials": [keys], "actions": ["Admin"]}
    (folder / "users.json").write_text(json.dumps({"identities": [user]}))
    ports = dict(zip(_PORTS, _free_ports(len(_PORTS)), strict=True))
    command = [_WEED, "-logtostderr", "server", f"-dir={folder}", "-ip=127.0.0.1"]
    command += ["-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=256"]
    command += ["-volume.minFreeSpace=0", "-volume.max=32"]
    command += ["-s3", "-s3.config=users.json", "-s3.port.iceberg=0"]
    command += ["-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock"]
    command += [f"-{name}={port}" for name, port in ports.items()]
    log = folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=folder, env={"HOME": str(folder)}, stdout=output, stderr=output
        ) as process,
    ):
        try:
            server = S3Server(process, ports["s3.port"], access_key, secret_key)
            _wait_until_writable(server, process, log)
            yield server
        finally:
            process.kill()


def _free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def _wait_until_writable(server, process, log):
    deadline = time.monotonic() + _START_SECONDS
    while True:
        try:
            server.files.create_dir(BUCKET)
            with server.files.open_output_stream(f"{BUCKET}/ready") as file:
                file.write(b"ready")
            return
        except OSError as error:
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"SeaweedFS did not start:\n{log.read_text()}") from error
            time.sleep(0.2)
