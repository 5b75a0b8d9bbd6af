"""Debian's nginx on loopback, with the set-up that docs/online.md gives."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
NAME = "table.test"
"""Chromium is told that this is loopback."""
MANUAL = Path(__file__).parents[2] / "docs" / "online.md"


@contextmanager
def nginx(folder, port, upstream, changes):
    """`changes` maps parts of the manual's text to what takes their place."""
    key, certificate = folder / f"{NAME}.key", folder / f"{NAME}.crt"
    request = (
        f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME}"
    )
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    here = {
        "8712": upstream,  # first, as the other port may hold these digits
        "listen 443": f"listen 127.0.0.1:{port}",
        "example.org": NAME,
        "/etc/ssl": folder,
        "/var/log/nginx": folder,
    }
    for old, new in (changes | here).items():
        assert old in site
        site = site.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {scratch}\n{site} }}")
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield
        finally:
            process.terminate()
