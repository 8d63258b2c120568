"""The example for nginx keeps queries out of its logs, as docs/deployment.md says."""

import http.client
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or ""
EXAMPLE = Path(__file__).parents[2] / "config/nginx.conf"
TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_token_stays_out_of_the_logs_while_the_server_is_down(tmp_path: Path) -> None:
    with socket.socket() as down, socket.socket(socket.AF_UNIX) as client:
        down.bind(("127.0.0.1", 0))
        site = (
            EXAMPLE.read_text()
            .replace("127.0.0.1:8080", f"127.0.0.1:{down.getsockname()[1]}")
            .replace("listen 80;", f"listen unix:{tmp_path}/socket;")
            .replace("/var/log/nginx/", "")
        )
        folders = "".join(f"{name}_temp_path .;" for name in TEMPORARY)
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; error_log error.log info; events {}"
            f"http {{ access_log off; {folders} {site} }}"
        )
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                deadline = time.monotonic() + 60
                while client.connect_ex(f"{tmp_path}/socket"):
                    assert nginx.poll() is None and time.monotonic() < deadline
                    time.sleep(0.01)
                client.sendall(b"GET /waveforms/v1/peaks?token=hush HTTP/1.0\r\n\r\n")
                reply = http.client.HTTPResponse(client)
                reply.begin()
                reply.read()
            finally:
                nginx.terminate()
    assert reply.status == 502
    assert "502" in (tmp_path / "access.log").read_text()
    assert all("hush" not in log.read_text() for log in tmp_path.glob("*.log"))
