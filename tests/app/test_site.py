"""The static site: its build, Python and the kernel in a browser, and the offline copy."""

import gzip
import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from crew.cli.app.hosts import server
from crew.cli.app.hosts.files import app_files
from crew.cli.app.site import pins
from crew.cli.app.site.folder import RECORD, write_site
from crew.cli.app.site.offline import WORKER, service_worker
from crew.cli.app.site.tools import BuildError
from crew.model.language.message import Verbatim, say
from support import probe
from support.command import ROOT, run
from support.hosting import KEPT_OFFLINE, file_server, until
from support.phone import on_hosts, words

HOST = """async () => {
    window.host = await import("./app/ui/host.js");
    window.offline = await import("./app/ui/offline.js");
    window.told = [];
    host.watchHost((status) => told.push(status));
    window.outcome = (...asked) =>
        host.ask(...asked).catch((error) => `${error.name}: ${error.message}`);
}"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_build_replaces_only_an_earlier_build(tmp_path):
    write_site(tmp_path, {"a": b"1", "old/b": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, {"a": b"2"})
    with pytest.raises(BuildError) as refused:
        write_site(tmp_path, {"a": b"3", "CNAME": b"3"})
    assert refused.value.message == say("site.in-the-way", file=Verbatim(str(tmp_path / "CNAME")))
    assert contents(tmp_path) == {"a": b"2", "CNAME": b"mine"}


@pytest.mark.parametrize("record", [None, "{", '["../index.html"]'])
def test_another_folder_is_refused(tmp_path, record):
    (tmp_path / "index.html").write_bytes(b"mine")
    if record:
        (tmp_path / RECORD).write_text(record)
    done = run("app", "--build", tmp_path)
    assert (done.returncode, done.keys) == (2, {"site.other-files"})
    assert contents(tmp_path) == {"index.html": b"mine"}


def test_all_missing_tools_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("crew.cli.app.site.tools.find_spec", lambda name: name == "pip")
    done = run("app", "--build", tmp_path / "site", PATH=str(tmp_path))
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.keys >= {"site.needs-node", "site.needs-extra"}
    assert not (tmp_path / "site").exists()


def test_a_part_with_another_hash_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(pins, "run", lambda _, command: (command[-1] / "a.tgz").write_bytes(b"?"))
    with pytest.raises(BuildError) as refused:
        pins.unpacked(pins.PYODIDE, print)
    assert refused.value.message.key == "site.wrong-hash"
    assert contents(tmp_path) == {}


@on_hosts("site", "offline")
def test_each_host_answers(app):
    with app.context.new_page() as page:
        page.goto(app.url)
        page.evaluate(HOST)
        assert page.evaluate("outcome({ask: 'ping'})") == {"answer": None}
        assert "error" in page.evaluate("outcome({ask: 'nonsense'})")
        assert page.evaluate("told.at(-1)") == "ready"
        if app.kind == "offline":  # python-sat comes by another kind of request than the rest
            sat = json.loads(page.get_attribute("[name=crew-parts]", "content"))["sat"]
            request = """(url) => {
                const request = new XMLHttpRequest();
                request.open("GET", url, false);
                request.send();
                return request.status;
            }"""
            assert page.workers[-1].evaluate(request, app.url + sat) == 200


@pytest.mark.hosts
def test_the_site_is_small_and_whole(site):
    files = contents(site)
    assert sum(len(gzip.compress(content, 6)) for content in files.values()) <= 10_000_000
    for icon in json.loads(files["manifest.json"])["icons"]:
        assert files[icon["src"]].startswith(b"\x89PNG")
    assert all(name in files["licences.txt"] for name in (b"pyodide", b"python-sat", b"libc++"))


def bare(page):
    """Without the app's screens."""
    return b"".join(re.findall(b'<html [^>]*>|<meta [^>]*>|<script id="words".*?</script>', page))


@pytest.fixture(scope="module")
def probed(site, browser, tmp_path_factory):
    """A bare page of the site with `probe` as its door, and the site's folder."""
    folder = Path(shutil.copytree(site, tmp_path_factory.mktemp("probed") / "site"))
    [part] = folder.glob("parts/crew-*.zip")
    with zipfile.ZipFile(part, "a") as archive:
        archive.write(probe.__file__, "crew/cli/app/api/door.py")  # a source beats a bare .pyc
    (folder / "index.html").write_bytes(bare((site / "index.html").read_bytes()))
    with file_server(folder) as url, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate(HOST)
        yield page, folder


def in_browser(probed, code, **names):
    return probed[0].evaluate("(question) => outcome(question)", {"code": code, **names})


def natively(code, **names):
    return json.loads(probe.answer(json.dumps({"code": code, **names})))


SOLVE = """
import crew
result = [crew.solve(crew.parse(deal), engine=engine, time_limit=None).verdict for deal in deals]
"""


@pytest.mark.hosts
def test_the_corpus_gets_the_native_verdicts(probed):
    """Other tests hold the native kernel to the same. The lines may differ, and are refereed."""
    records = list(map(json.loads, (ROOT / "fixtures/corpus.jsonl").read_text().splitlines()))
    verdicts = [record.pop("expected") for record in records]
    deals = list(map(json.dumps, records))
    assert in_browser(probed, SOLVE, deals=deals, engine="search") == verdicts


@pytest.mark.hosts
@pytest.mark.usefixtures("kernel")
def test_advice_is_the_native_advice(probed):
    code = """
import crew
result = crew.to_json(crew.advise(crew.parse(deal), samples=40, time_limit=None))
"""
    deal = (ROOT / "fixtures/one-hand.crew").read_text()
    assert in_browser(probed, code, deal=deal) == natively(code, deal=deal)


@pytest.mark.hosts
def test_the_kernel_keeps_limits_and_refuses_nonsense(probed):
    code = """
from crew.solver._kernel import Kernel
from crew.solver.clock import Clock
from crew.solver.engines.search import Search, decide_all
from crew.solver.problem import compile_deal, stated_question
import crew
deal = crew.parse(deal)
problem, question = compile_deal(deal), stated_question(deal)
search = Search(problem)
search.ask(question)
result = []
for seconds in (0, None):
    [[outcome]] = decide_all([(problem, [question])], Clock(seconds))
    result.append([bool(search.run(Clock(seconds))), bool(outcome)])
try:
    Kernel().call("load", [1, 99, 0, 0])
except ValueError as error:
    result.append(str(error))
"""
    found = in_browser(probed, code, deal=(ROOT / "fixtures/friday.crew").read_text())
    assert found[:2] == [[False, False], [True, True]]
    assert "version" in found[2]


@pytest.mark.hosts
def test_sat_is_fetched_when_it_is_needed(probed):
    assert in_browser(probed, "import sys; result = 'pysat' in sys.modules") is False
    deals = [(ROOT / f"fixtures/{name}.crew").read_text() for name in ("friday", "two-pinks")]
    assert in_browser(probed, SOLVE, deals=deals, engine="sat") == ["winnable", "unwinnable"]


@pytest.mark.hosts
def test_cancelling_keeps_the_other_questions(probed):
    in_browser(probed, "import sys; sys.marks = []")
    quick, endless = probed[0].evaluate("""async () => {
        const cancel = (code) => {
            const control = new AbortController();
            const all = [outcome({ code }, control.signal), outcome({ code }, control.signal)];
            all.push(outcome({ code: "import sys; result = getattr(sys, 'marks', 'new')" }));
            control.abort();
            return Promise.all(all);
        };
        return [await cancel("import sys; sys.marks.append(1)"), await cancel("while True: pass")];
    }""")
    assert all(each.startswith("AbortError") for each in quick[:2] + endless[:2])
    assert (quick[2], endless[2]) == ([1], "new")


def check_the_lanes(page):
    """Advice that never ends holds up no other question, and its end spares the main lane."""
    assert page.evaluate("host.starting('advice')") is False
    found = page.evaluate("""async () => {
        const mark = (name) =>
            ({ name, code: "import sys; result = vars(sys).setdefault('lane', name)" });
        const seen = [await outcome(mark("main"))];
        const changes = [];
        host.watchHost((status) => changes.push([status, host.starting("advice")]));
        host.warm("advice");
        seen.push(await outcome(mark("advice"), undefined, "advice"));
        const control = new AbortController();
        const endless = outcome({ code: "while True: pass" }, control.signal, "advice");
        seen.push(await outcome(mark("lost")));
        control.abort();
        seen.push((await endless).split(":")[0], await outcome(mark("anew"), undefined, "advice"));
        return [[...seen, await outcome(mark("lost"))], changes];
    }""")
    assert found[0] == ["main", "advice", "main", "AbortError", "anew", "main"]
    assert found[1] == [["ready", starting] for starting in (False, True, False, True, False)]


@pytest.mark.hosts
def test_advice_has_its_own_python_on_the_site(probed):
    check_the_lanes(probed[0])


@pytest.mark.hosts
def test_advice_has_its_own_python_on_the_server(browser):
    files = app_files("server")
    files["index.html"] = bare(files["index.html"])
    with server.serving(server.listen(0), files, probe.answer) as url, browser.new_page() as page:
        page.goto(url)
        page.evaluate(HOST)
        check_the_lanes(page)
        assert page.evaluate("offline.offlineState()") is None


@pytest.mark.hosts
def test_the_second_python_waits_for_the_first(probed):
    with probed[0].context.new_page() as page:
        page.goto(probed[0].url)
        page.evaluate("""() => {
            window.made = [];
            window.Worker = class { constructor() { made.push(this) } postMessage() {} };
        }""")
        page.evaluate(HOST)
        assert page.evaluate("host.warm('advice'), [host.starting('advice'), made.length]") == [
            True,
            1,
        ]
        page.evaluate("made[0].onmessage({data: {text: '{}'}})")
        assert page.evaluate("made.length") == 2


@pytest.mark.hosts
@pytest.mark.parametrize(
    ("device", "touch", "avoided"),
    [("iPhone", True, True), ("Macintosh", True, True), ("Macintosh", False, False)],
)
def test_ios_calls_c_without_the_trampoline(probed, browser, device, touch, avoided):
    code = """
import js
js.Error.stackTraceLimit = 1000
stacks = []
stacks.extend(js.Error.new().stack for _ in [0])  # a function in C
[result] = stacks
"""
    agent = f"Mozilla/5.0 ({device}) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
    with browser.new_page(user_agent=agent, has_touch=touch, service_workers="block") as page:
        page.goto(probed[0].url)
        page.evaluate(HOST)
        stack = in_browser([page], code)
        deals = [(ROOT / "fixtures/friday.crew").read_text()]
        assert in_browser([page], SOLVE, deals=deals, engine="search") == ["winnable"]
    assert "wasm-function" in stack
    assert ("TrampolineCall_JS" in stack) == avoided


@pytest.mark.hosts
def test_the_site_is_ready_for_offline_use_only_while_it_is_whole(site, browser, tmp_path):
    folder = Path(shutil.copytree(site, tmp_path / "site"))
    [part] = folder.glob("parts/sat-*.zip")
    hidden = part.rename(folder / "hidden")
    online = "dispatchEvent(new Event('online'))"
    with file_server(folder) as url, browser.new_page() as page:
        page.add_init_script("""{
            const workers = navigator.serviceWorker, register = workers.register.bind(workers);
            workers.register = (script) => register(script).then((made) => {
                window.first ??= made.installing;
                return made;
            });
        }""")
        page.goto(url)
        page.evaluate(HOST)
        page.evaluate("window.states = [], void offline.watchOffline((now) => states.push(now))")
        until(page, "window.first?.state === 'redundant'")
        assert page.evaluate("states") == ["unready"]
        hidden.rename(part)
        page.evaluate(online)
        until(page, "offline.offlineState() === 'ready'")
        part.rename(hidden)
        page.evaluate(f"caches.keys().then(([name]) => caches.delete(name)).then(() => {online})")
        until(page, "offline.offlineState() === 'unready'")
        hidden.rename(part)
        page.evaluate(online)
        until(page, "offline.offlineState() === 'ready'")
        assert page.evaluate("states") == ["unready", "ready"] * 2


@pytest.mark.hosts
def test_without_service_workers_the_site_is_never_ready(probed):
    with probed[0].context.new_page() as page:
        page.goto(probed[0].url)
        page.evaluate("delete Navigator.prototype.serviceWorker")
        page.evaluate(HOST)
        assert page.evaluate("offline.offlineState()") == "never"


@pytest.mark.hosts
def test_a_failure_gives_no_answer_and_the_next_question_starts_anew(probed):
    page, folder = probed
    code = """
from contextlib import suppress
from crew.solver._kernel import Kernel
try:
    hoard = []
    while True:
        hoard.append(Kernel())
        with suppress(ValueError):
            hoard[-1].call("habits", [0])  # which makes room for them first
except MemoryError:
    result = "unwinnable"
"""
    assert words("app.host.memory") in in_browser(probed, code)
    [part] = folder.glob("parts/stdlib-*.zip")
    hidden = part.rename(folder / "hidden")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert words("app.host.download") in in_browser(probed, "result = 1")
    hidden.rename(part)
    assert in_browser(probed, "result = 1") == 1
    assert page.evaluate("told.slice(-5)") == ["failed", "starting", "failed", "starting", "ready"]


@pytest.mark.hosts
def test_an_update_arrives_whole_and_waits_for_open_pages(site, browser, tmp_path):
    worker = (site / "offline.worker.js").read_text()
    template = re.sub(r"(?s)(const BUILD = ).*?;", r'\1{ version: "", files: {} };', worker)

    def publish(version):
        files = {"index.html": f"<title>{version}</title>".encode(), "data": version.encode()}
        write_site(tmp_path, files | {WORKER: service_worker(template.encode(), files)})

    update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        await new Promise((changed) => (worker.onstatechange = changed));
        return worker.state;
    }"""
    data = "fetch('data').then((response) => response.text())"
    publish("one")
    with file_server(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate(f"localStorage.game = 'kept'; navigator.serviceWorker.register('{WORKER}')")
        until(page, KEPT_OFFLINE)
        publish("two")
        (tmp_path / "data").write_text("one")  # an upload that is half done
        assert page.evaluate(update) == "redundant"
        publish("two")
        assert page.evaluate(update) == "installed"
        assert page.evaluate(data) == "one"
        # A page outside the site can watch the change without holding the old version open.
        outside = context.new_page()
        outside.goto(f"{url}../elsewhere")
        found = f"navigator.serviceWorker.getRegistration('{url}')"
        outside.evaluate(f"{found}.then((found) => void (window.next = found.waiting))")
        page.close()
        until(outside, "next.state === 'activated'")
        outside.goto(f"{url}index.html?from=home")
        assert (outside.title(), outside.evaluate(data)) == ("two", "two")
        assert outside.evaluate("localStorage.game") == "kept"
        assert len(outside.evaluate("caches.keys()")) == 1
