"""The shared store, on an nginx that runs the configuration in the manual, and on bad servers."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import unittest.mock
from pathlib import Path

import checked

MANUAL = Path(sys.argv.pop(1)).read_text()
HERE = Path.cwd()
SOURCES = ["a.cl", "b.cl", "c.cl"]
WRITER, READER = "WRITE-TOKEN", "READ-TOKEN"
BAD_SERVERS = """
    location /error/ { return 500; }
    location /garbage/ { return 200 "<html>Please log in</html>"; }
    location /moved/ { return 302 /cache/; }
    location /full/ { if ($request_method = PUT) { return 507; } alias www/cache/; }
    location /slow/ { limit_req zone=slow burst=100; root www; dav_methods PUT;
                      create_full_put_path on; log_not_found off; }
    location /basic/ { auth_basic cache; auth_basic_user_file users; root www; dav_methods PUT;
                       create_full_put_path on; log_not_found off; }
"""


def loopback_socket():
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder


def nginx_configuration(port):
    server = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    server = server.replace("listen 443 ssl;", f"listen 127.0.0.1:{port} ssl; {BAD_SERVERS}")
    server = server.replace("/etc/ssl/clc-cache", str(HERE / "tls")).replace("/srv/clc", "www")
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    return f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off;
            limit_req_zone $server_port zone=slow:32k rate=2r/s;
            limit_req_log_level info;
            {" ".join(f"{kind}_temp_path {kind};" for kind in temporary)}
            {server}
        }}"""


def make_certificate(name):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    files = f"-addext subjectAltName=IP:127.0.0.1 -keyout {name}.key -out {name}.pem"
    subprocess.run(f"{request} -subj /CN={name} {files}".split(), check=True, capture_output=True)


def setUpModule():
    with loopback_socket() as holder:
        address = holder.getsockname()
    make_certificate("tls")
    Path("users").write_text("builder:{PLAIN}secret\n")
    Path("nginx.conf").write_text(nginx_configuration(address[1]))
    nginx = subprocess.Popen(["nginx", "-p", HERE, "-c", "nginx.conf", "-e", "stderr"])
    unittest.addModuleCleanup(nginx.wait)
    unittest.addModuleCleanup(nginx.terminate)
    while not Path("nginx.pid").exists():
        assert nginx.poll() is None, "nginx did not start"
        time.sleep(0.01)
    SharedStore.server = f"https://127.0.0.1:{address[1]}"

    Path("value.h").write_text("#define VALUE 1\n")
    for name in SOURCES:
        Path(name).write_text(
            f'#include "value.h"\nkernel void {name[0]}(global int *p) {{ *p = VALUE; }}\n'
        )
    subprocess.run(["clc-compile", "--no-cache", *SOURCES, "-o", "right.clpack"], check=True)


class SharedStore(unittest.TestCase):
    def setUp(self):
        self.url = f"{self.server}/cache/{self.id()}"
        self.new_machine()

    no_proxy = "*"

    def new_machine(self):
        os.environ["CLC_CACHE_DIR"] = tempfile.mkdtemp(dir=HERE)

    def entries(self):
        return list(Path("www/cache", self.id()).glob("ac/*"))

    def build(self, url=None, **settings):
        """Checks the output, and returns the warnings."""
        settings = {"TOKEN": WRITER, "CA_FILE": "tls.pem", "TIMEOUT": "20", **settings}
        environment = {f"CLC_CACHE_REMOTE_{name}": value for name, value in settings.items()}
        environment |= {"CLC_CACHE_REMOTE": url or self.url, "no_proxy": self.no_proxy}
        command = ["clc-compile", "-v", "-j2", "-Werror", *SOURCES, "-o", "out.clpack"]
        Path("out.clpack").unlink(missing_ok=True)
        run = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, check=False
        )
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertEqual(Path("out.clpack").read_bytes(), Path("right.clpack").read_bytes())
        self.assertNotRegex(run.stdout + run.stderr, "-TOKEN|secret")
        return [line for line in run.stderr.splitlines() if "warning:" in line]

    def assert_one_warning(self, pattern, url=None, **settings):
        (warning,) = self.build(url, **settings)
        self.assertRegex(warning, pattern)

    def test_fills_a_second_machine_without_a_compile(self):
        self.assertEqual(self.build(), [])
        jobs = checked.stats()["misses"]
        self.assertGreater(jobs, len(SOURCES))
        self.new_machine()
        self.assertEqual(self.build(TOKEN=READER), [])
        # The entries are local now, so the server is not even asked.
        self.assertEqual(self.build(f"{self.server}/error"), [])
        stats = checked.stats()
        self.assertEqual((stats["misses"], stats["remote_hits"]), (0, jobs))
        self.assertEqual(stats["hits"], 2 * jobs)

    def test_read_only_uploads_nothing(self):
        self.assertEqual(self.build(READ_ONLY="1"), [])
        self.assertEqual(self.entries(), [])

    def test_refused_upload(self):
        self.assert_one_warning("403 for an upload", TOKEN=READER)
        self.assertEqual(self.entries(), [])

    def test_wrong_token(self):
        self.assert_one_warning("status 401", TOKEN="WRONG-TOKEN")

    def test_unknown_certificate(self):
        self.assert_one_warning("certificate", CA_FILE="")

    def test_ca_file_replaces_the_certificates_of_the_system(self):
        make_certificate("other")
        Path("system").mkdir()
        shutil.copy("tls.pem", "system")
        subprocess.run(["openssl", "rehash", "system"], check=True)
        with unittest.mock.patch.dict(os.environ, LD_PRELOAD=str(HERE / "certificates.so")):
            self.assertEqual(self.build(CA_FILE=""), [])
            self.new_machine()
            self.assert_one_warning("certificate", CA_FILE="other.pem")

    def test_basic_authentication(self):
        url = self.server.replace("//", "//builder:secret@") + "/basic"
        self.assertEqual(self.build(url, TOKEN=""), [])
        self.assertTrue(list(Path("www/basic/ac").iterdir()))
        self.new_machine()
        self.assert_one_warning("status 401", url.replace("builder", "other"), TOKEN="")

    def test_keys_are_spread(self):
        self.build()
        self.assertEqual({len(entry.name) for entry in self.entries()}, {64})
        self.assertGreater(len({entry.name[:2] for entry in self.entries()}), 1)

    def test_full_server_is_still_read(self):
        self.build()
        self.new_machine()
        # With one job at a time, the upload for this source fails before the others are looked up.
        Path("new.cl").write_text("kernel void fresh() {}\n")
        environment = {
            "CLC_CACHE_REMOTE": self.url.replace("/cache/", "/full/", 1),
            "CLC_CACHE_REMOTE_CA_FILE": "tls.pem",
            "no_proxy": "*",
        }
        command = ["clc-compile", "-j1", "-Werror", "new.cl", *SOURCES, "-o", "more.clpack"]
        run = subprocess.run(
            command, env=os.environ | environment, capture_output=True, text=True, check=True
        )
        self.assertRegex(run.stderr, "507 for an upload")
        self.assertEqual(checked.stats()["remote_hits"], len(SOURCES))

    def test_slow_server_has_one_budget(self):
        # Each answer comes within the time-out, but not all of them.
        self.assert_one_warning("too few answers within 1500", f"{self.server}/slow", TIMEOUT="1.5")

    def test_damaged_entries_are_replaced(self):
        self.build()
        for entry in self.entries():
            entry.write_bytes(entry.read_bytes()[:-1])
        self.new_machine()
        self.assert_one_warning("damaged")
        self.new_machine()
        self.assertEqual(self.build(), [])
        self.assertEqual(checked.stats()["misses"], 0)

    def test_bad_answers(self):
        for path, problem in (("error", "500"), ("garbage", "damaged"), ("moved", "302")):
            self.new_machine()
            self.assert_one_warning(problem, f"{self.server}/{path}")

    def test_server_that_is_down(self):
        with loopback_socket() as holder:
            port = holder.getsockname()[1]
            self.assert_one_warning("connect", f"http://user:secret@127.0.0.1:{port}")

    def test_secret_goes_only_over_tls_or_to_loopback(self):
        with loopback_socket() as server:
            server.listen()
            server.setblocking(False)
            port = server.getsockname()[1]
            # Linux takes 0.0.0.0 for this machine, so a request would arrive here.
            for user, token in (("", WRITER), ("user:secret@", ""), ("localhost:1@", WRITER)):
                url = f"http://{user}0.0.0.0:{port}"
                self.assert_one_warning("only over https", url, TOKEN=token, TIMEOUT="0.2")
                self.assertRaises(BlockingIOError, server.accept)
                self.new_machine()

    def test_secret_goes_to_no_proxy(self):
        with loopback_socket() as proxy, loopback_socket() as down:
            proxy.listen()
            proxy.setblocking(False)
            self.no_proxy = ""
            address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
            with unittest.mock.patch.dict(os.environ, http_proxy=address, NO_PROXY=""):
                url = f"http://localhost:{down.getsockname()[1]}"
                self.assert_one_warning("connect", url, TIMEOUT="2")
            self.assertRaises(BlockingIOError, proxy.accept)

    def test_silent_server_is_waited_for_once(self):
        with loopback_socket() as silent:
            silent.listen()
            url = f"http://127.0.0.1:{silent.getsockname()[1]}"
            self.assert_one_warning("no answer within 200 ms", url, TIMEOUT="0.2")
            silent.setblocking(False)
            silent.accept()[0].close()
            self.assertRaises(BlockingIOError, silent.accept)


unittest.main()
