"""The content-negotiation rules, in real Apache and nginx on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.stores import free_port, program_at

APACHE_MODULES = Path("/usr/lib/apache2/modules")
APACHE = """
ServerName 127.0.0.1
Listen 127.0.0.1:{port}
{modules}
{user}
DefaultRuntimeDir "{folder}"
PidFile "{folder}/pid"
ErrorLog "{folder}/log"
TypesConfig /dev/null
AddType text/html .html
DirectoryIndex index.html
DocumentRoot "{folder}/www"
<Directory "{folder}/www">
  AllowOverride FileInfo
</Directory>
"""
NGINX = """
daemon off;
master_process off;
pid {folder}/pid;
events {{}}
http {{
  access_log off;
  {temporary}
  server {{
    listen 127.0.0.1:{port};
    root {folder}/www;
    include {folder}/www/open/kg/hosting/nginx.conf;
  }}
}}
"""
BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
HTML, TURTLE, JSON_LD = "text/html", "text/turtle", "application/ld+json"
ENDINGS = {HTML: "/index.html", TURTLE: ".ttl", JSON_LD: ".jsonld"}
CHOICES = [
    (BROWSER, HTML),
    ("*/*", HTML),
    ("text/turtle", TURTLE),
    ("Application/LD+JSON", JSON_LD),
    ("text/turtle, text/html", HTML),
    ("text/turtle,application/n-triples;q=0.9,application/ld+json;q=0.8,*/*;q=0.5", TURTLE),
    ("text/html;q=0.2, application/ld+json;q=0.9, text/turtle;q=0.5", JSON_LD),
    ("application/rdf+xml;q=0.9, text/html;q=0.3, text/turtle; q=0.4", TURTLE),
    ("text/html;q=0.7, text/turtle;q=0.6", HTML),
    ("text/html;q=0, text/turtle;q=1.0", TURTLE),
    ("text/turtle;q=0, */*", HTML),
]


@contextmanager
def running(command, folder, port):
    log = folder / "log"
    with log.open("ab") as output:
        # Apache signals its whole process group when it stops.
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}/", trust_env=False) as client:
            deadline = time.monotonic() + 60
            while True:
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                with suppress(httpx.TransportError):
                    client.get("")
                    break
                time.sleep(0.05)
            yield client
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def folder(sample_site):
    """Holds the site at its base's path. Apache drops root, and then could not enter pytest's folders."""
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(sample_site, Path(name, "www/open/kg"))
        Path(name, "www/w3id").mkdir()
        yield Path(name)


@pytest.fixture(scope="module")
def apache(folder):
    command, port, site = (
        program_at("apache2", "apt-get install apache2-bin"),
        free_port(),
        folder / "www/open/kg",
    )
    shutil.copy(site / "hosting/apache.htaccess", site / ".htaccess")
    rules = (site / "hosting/w3id.htaccess").read_text()
    rules = rules.replace("https://example.org/site/", f"http://127.0.0.1:{port}/open/kg/")
    (folder / "www/w3id/.htaccess").write_text(rules)
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    names = ("mpm_prefork", "authz_core", "dir", "mime", "headers", "rewrite")
    modules = "\n".join(f"LoadModule {name}_module {APACHE_MODULES}/mod_{name}.so" for name in names)
    user = "User #65534\nGroup #65534" if os.geteuid() == 0 else ""
    (folder / "apache.conf").write_text(APACHE.format(folder=folder, port=port, modules=modules, user=user))
    with running([command, "-DFOREGROUND", "-f", folder / "apache.conf"], folder, port) as client:
        yield client


@pytest.fixture(scope="module")
def nginx(folder):
    command, port, own = program_at("nginx", "apt-get install nginx-light"), free_port(), folder / "nginx"
    own.mkdir()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {own};" for kind in kinds)
    (own / "conf").write_text(NGINX.format(folder=folder, port=port, temporary=temporary))
    with running([command, "-e", own / "log", "-c", own / "conf"], own, port) as client:
        yield client


@pytest.fixture(params=["apache", "nginx", "w3id"])
def get(request):
    """Asks for a path under the base, and follows redirects."""
    client = request.getfixturevalue("nginx" if request.param == "nginx" else "apache")
    start = "w3id/" if request.param == "w3id" else "open/kg/"
    return lambda path, accept: client.get(start + path, headers={"Accept": accept}, follow_redirects=True)


def media_type(response):
    return response.headers["Content-Type"].partition(";")[0]


def test_an_iri_redirects_by_the_accept_header(get):
    for accept, wanted in CHOICES:
        response = get("benchmark/quiz", accept)
        assert (response.status_code, media_type(response)) == (200, wanted), accept
        assert response.url.path == f"/open/kg/benchmark/quiz{ENDINGS[wanted]}"
        (redirect,) = response.history
        assert redirect.status_code == 303 and "Accept" in redirect.headers["Vary"]
        assert redirect.headers["Access-Control-Allow-Origin"] == "*"


def test_every_kind_of_iri_resolves_to_its_own_files(get, sample_site):
    paths = ["catalogue", "ontology", "queries", "shapes", "benchmark/index", "benchmark/quiz/"]
    for path in [*paths, "paper/arxiv-2401.00001", "location/huggingface/example-lab/quiz"]:
        for accept, ending in ENDINGS.items():
            file = sample_site / (path.rstrip("/") + ending)
            assert get(path, accept).content == file.read_bytes(), (path, accept)
    assert get("", BROWSER).content == (sample_site / "index.html").read_bytes()
    assert get("", TURTLE).content == (sample_site / "catalogue.ttl").read_bytes()


def test_files_are_served_as_they_are(get, sample_site):
    files = {
        "benchmark/quiz.ttl": TURTLE,
        "benchmark/quiz/index.html": HTML,
        "dumps/graph.nt": "application/n-triples",
        ".well-known/void": TURTLE,
        ".well-known/sparql-examples": TURTLE,
    }
    for path, wanted in files.items():
        response = get(path, JSON_LD)
        assert (media_type(response), response.content) == (wanted, (sample_site / path).read_bytes()), path
    assert get("dumps/SHA256SUMS", TURTLE).content == (sample_site / "dumps/SHA256SUMS").read_bytes()
    assert get("quality/", BROWSER).content == (sample_site / "quality/index.html").read_bytes()
    assert [get("benchmark/no_such", accept).status_code for accept in ENDINGS] == [404, 404, 404]
