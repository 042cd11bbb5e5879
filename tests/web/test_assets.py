import gzip
import re

from web.assets import STATIC

GZIP = {"Accept-Encoding": "gzip"}


def static_root(rig):
    return re.search(r"/static/\w+/", rig.guest.get("/").text)[0]


def test_the_page_and_every_static_file_together_are_under_150_kb(rig):
    root = static_root(rig)
    files = [root + path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.is_file()]
    answers = [rig.guest.get(path, headers=GZIP) for path in ("/", "/api/state", *files)]
    assert {answer.status_code for answer in answers} == {200}
    assert sum(len(answer.data) + len(str(answer.headers)) for answer in answers) < 150_000


def test_a_module_is_compressed_only_on_request_and_cached_only_under_its_own_edition(rig):
    module = max(STATIC.rglob("*.js"), key=lambda path: path.stat().st_size)
    name = module.relative_to(STATIC).as_posix()
    current, old = rig.guest.get(static_root(rig) + name, headers=GZIP), rig.guest.get(f"/static/old/{name}")
    assert gzip.decompress(current.data) == old.data == module.read_bytes()
    assert (current.mimetype, current.headers["Vary"]) == ("text/javascript", "Accept-Encoding")
    assert (current.cache_control.immutable, old.cache_control.no_store) == (True, True)
    assert rig.guest.get("/").cache_control.no_store
