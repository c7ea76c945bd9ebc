"""The kernel, through Jupyter's own client."""

import os
import signal
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest
import zmq
from jupyter_client.manager import KernelManager
from jupyter_client.session import Session

# It turns a hang into a failure. No test comes near it.
PATIENCE = 60
ENDLESS = ["while true {}", "count(board(8))", "while true { print(1) }", "input()"]


class Kernel:
    def __init__(self, key=b"secret", **options):
        self.manager = KernelManager(kernel_name="puz", session=Session(key=key), **options)
        self.manager.start_kernel()
        # With a session of its own, its message ids are not those of the manager.
        self.client = self.manager.client(session=Session(key=key))
        self.client.start_channels()
        self.client.wait_for_ready(PATIENCE)

    def close(self):
        self.client.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def reply(self, request):
        while True:
            message = self.client.get_shell_msg(timeout=PATIENCE)
            if message["parent_header"]["msg_id"] == request:
                return message["content"]

    def published(self, request):
        """The type and the content of each message that the request causes, as they come."""
        while True:
            message = self.client.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"]["msg_id"] != request:
                continue
            if message["content"].get("execution_state") == "idle":
                return
            yield message["msg_type"], message["content"]

    def outputs(self, request):
        return [it for it in self.published(request) if it[0] not in ("status", "execute_input")]

    def run(self, code, **options):
        request = self.client.execute(code, **options)
        outputs = self.outputs(request)
        assert self.reply(request)["status"] == "ok", outputs
        return outputs

    def data(self, code):
        [(_, content)] = self.run(code)
        return content["data"]

    def wait_for(self, request, kind):
        return next(content for known, content in self.published(request) if known == kind)


@pytest.fixture
def kernel():
    with closing(Kernel()) as kernel:
        yield kernel


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = {}, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags[tag] = dict(attributes)

    def handle_data(self, data):
        self.texts.append(data)


def test_output_comes_whole_and_in_order(kernel):
    outputs = kernel.run("for n in 1..50000 { print(n) }; show(board(3)); print('end'); 7")
    *streams, picture, end, result = outputs
    assert "".join(it["text"] for _, it in streams).split() == [str(n) for n in range(1, 50001)]
    assert [picture[0], end[1]["text"], result[0]] == ["display_data", "end\n", "execute_result"]


def test_cells_are_counted_and_share_their_variables(kernel):
    assert kernel.run("let x = 20") == []
    assert kernel.run("print(x); x += 1", silent=True) == []
    [(_, result)] = kernel.run("2 * x")
    assert (result["execution_count"], result["data"]) == (2, {"text/plain": "42"})

    reply = kernel.reply(kernel.client.execute("", user_expressions={"a": "_", "b": "1 / 0"}))
    assert reply["user_expressions"]["a"]["data"] == {"text/plain": "42"}
    assert reply["user_expressions"]["b"]["status"] == "error"


def test_users_text_stays_text(kernel):
    text = '</td></iframe><b onclick="x">&amp;'
    table = Markup(kernel.data(f"table([['{text}']], header: ['{text}'])")["text/html"])
    assert table.texts.count(text) == 2 and "b" not in table.tags

    own = f"puzzle(start: 0, goal: 1, moves: fn(n) => [n + 1], draw: fn(n) => ['{text}', n])"
    film = Markup(kernel.data(f"solve({own})")["text/html"])
    page = Markup(film.tags["iframe"]["srcdoc"])
    assert set(film.tags) == {"div", "img", "iframe"}
    assert {"svg", "script", "button"} <= set(page.tags) and "b" not in page.tags


@pytest.mark.parametrize(
    "code",
    ["solve(pegs(discs: 3))", "solve(board(5))", "play(spots(2), '1(3)2')", "solve(queens(4))"],
)
def test_each_form_is_what_a_file_would_hold(kernel, code):
    data = kernel.data(f"let x = {code}; save(x, 'x.svg'); save(x, 'x.txt'); x")
    assert data["image/svg+xml"] == Path("x.svg").read_text()
    assert data["text/plain"] == Path("x.txt").read_text().rstrip("\n")


def test_a_document_is_its_own_page(kernel):
    data = kernel.data("let x = document(['Key', solve(board(5))]); save(x, 'x.html'); x")
    assert Markup(data["text/html"]).tags["iframe"]["srcdoc"] == Path("x.html").read_text()


def test_what_is_huge_comes_in_a_smaller_form(kernel):
    picture = kernel.data("solve(board(300))")
    assert set(picture) == {"text/plain", "image/png"} and len(picture["image/png"]) < 8e6
    assert set(kernel.data("table([[n] for n in 1..20000])")) == {"text/plain"}


@pytest.mark.parametrize("code", ["sort?", "?sort", ":help sort"])
def test_help_is_asked_for_as_in_other_notebooks(kernel, code):
    assert kernel.run(code) == kernel.run("help(sort)")


@pytest.mark.parametrize("options", [{"key": b""}, {"transport": "ipc"}])
def test_other_connections(options):
    with closing(Kernel(**options)) as kernel:
        assert kernel.data("1") == {"text/plain": "1"}


def test_a_cell_whose_value_cannot_be_drawn_changes_nothing(kernel):
    kernel.run("let x = 1")
    code = "x = 2; puzzle(start: 0, goal: 1, moves: fn(n) => [1], draw: fn(n) => fail('no'))"
    assert kernel.reply(kernel.client.execute(code))["evalue"] == "no"
    assert kernel.data("x") == {"text/plain": "1"}


def test_input_asks_the_client(kernel):
    request = kernel.client.execute('input("Name? ") + "!"')
    assert kernel.client.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"] == "Name? "
    kernel.client.input("Zoë")
    assert kernel.wait_for(request, "execute_result")["data"]["text/plain"] == '"Zoë!"'

    prompt, result = kernel.run('[input("Name? ")]', allow_stdin=False)
    assert (prompt[1]["text"], result[1]["data"]["text/plain"]) == ("Name? \n", "[none]")


@pytest.mark.parametrize("code", ENDLESS)
@pytest.mark.parametrize("by_signal", [False, True])
def test_an_interrupt_keeps_the_variables(kernel, code, by_signal):
    kernel.run("let x = 42")
    request = kernel.client.execute(f"x = 0; print(x); {code}")
    kernel.wait_for(request, "stream")
    for _ in range(2):
        if by_signal:
            os.kill(kernel.manager.provisioner.pid, signal.SIGINT)
        else:
            kernel.manager.interrupt_kernel()
    assert kernel.reply(request)["ename"] == "interrupted"
    assert kernel.data("x") == {"text/plain": "42"}


def test_progress_is_shown_and_wiped(kernel):
    request = kernel.client.execute("count(board(8))")
    first = kernel.wait_for(request, "display_data")
    assert "nodes" in first["data"]["text/plain"]

    kernel.manager.interrupt_kernel()
    *_, last = (content for kind, content in kernel.outputs(request) if kind != "error")
    assert (last["transient"], last["data"]) == (first["transient"], {"text/plain": ""})


@pytest.mark.parametrize("stops", [True, False])
def test_an_error_calls_off_the_waiting_cells(kernel, stops):
    failing = kernel.client.execute("input(); fail('no')", stop_on_error=stops)
    waiting = kernel.client.execute("1")
    kernel.client.get_stdin_msg(timeout=PATIENCE)
    kernel.client.input("")
    assert kernel.reply(failing)["evalue"] == "no"
    assert kernel.reply(waiting)["status"] == ("aborted" if stops else "ok")
    assert kernel.data("2") == {"text/plain": "2"}


def test_help_knows_earlier_cells_and_counts_code_points(kernel):
    kernel.run("# The cells of a board.\nfn area(rows) => rows^2\nlet side = 2 * 4")
    found = kernel.reply(kernel.client.complete('"😀" + are + 1', 9))
    assert (found["matches"], found["cursor_start"], found["cursor_end"]) == (["area"], 6, 9)

    def help_on(code):
        return kernel.reply(kernel.client.inspect(code))["data"].get("text/plain")

    assert "The cells of a board." in help_on('"😀" + area(1 + ')
    assert "side is 8" in help_on("side")
    assert help_on("nothing") is None


def test_a_wrong_signature_runs_nothing(kernel):
    kernel.run("let x = 1")
    for key in [b"guess", b""]:
        Session(key=key).send(
            kernel.client.shell_channel.socket, "execute_request", {"code": "x = 2"}
        )
    assert kernel.data("x") == {"text/plain": "1"}


def test_a_malformed_request_gets_an_error(kernel):
    session, socket = kernel.client.session, kernel.client.shell_channel.socket
    for frames in [[b"noise"], [b"<IDS|MSG>", b""], [b"<IDS|MSG>", *[b"\xff"] * 5]]:
        socket.send_multipart(frames)

    cases = [
        ("execute_request", {}),
        ("execute_request", {"code": 5}),
        ("execute_request", b"{not json"),
        ("complete_request", {"code": "", "cursor_pos": -1}),
        ("inspect_request", b"[]"),
        ("unheard_of_request", {}),
    ]
    for kind, content in cases:
        request = session.send(socket, kind, content)["header"]["msg_id"]
        assert kernel.reply(request)["status"] == "error"
    assert kernel.data("1") == {"text/plain": "1"}


def test_the_heartbeat_is_echoed_while_a_cell_runs(kernel):
    kernel.wait_for(kernel.client.execute("print(1); while true {}"), "stream")
    with zmq.Context() as context, context.socket(zmq.REQ) as socket:
        socket.connect(f"tcp://127.0.0.1:{kernel.manager.hb_port}")
        socket.send(b"ping")
        assert socket.poll(1000 * PATIENCE) and socket.recv() == b"ping"


def test_a_shutdown_ends_a_running_cell_and_those_behind_it(kernel):
    request = kernel.client.execute("print(1); while true {}", stop_on_error=False)
    kernel.client.execute("while true {}")
    kernel.wait_for(request, "stream")
    kernel.client.shutdown()
    assert kernel.client.get_control_msg(timeout=PATIENCE)["content"]["status"] == "ok"
    assert kernel.manager.provisioner.process.wait(PATIENCE) == 0
