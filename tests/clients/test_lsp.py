"""The language server, through the client of pygls with the capabilities of real editors."""

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio

LIBRARY = "# The cells of a board.\r\nfn area(rows, columns = rows) => rows * columns\r\n"
MAIN = 'import "my lib.puz"\r\nlet side = 8\r\nprint("😀", area(side, columns: side))\r\n'


class Document:
    """It is open in the editor. Positions come from a search of its text."""

    def __init__(self, client, path, text):
        self.client, self.uri, self.text = client, path.as_uri(), text
        self.id = lsp.TextDocumentIdentifier(self.uri)
        item = lsp.TextDocumentItem(self.uri, "puz", 1, text)
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def range(self, marked):
        """That of the part of `marked` between its two `|`."""
        before, inside, _ = marked.split("|")
        start = self.text.index(marked.replace("|", "")) + len(before)
        return lsp.Range(position(self.text, start), position(self.text, start + len(inside)))

    def at(self, marked):
        return {"text_document": self.id, "position": self.range(marked.replace("|", "||")).start}

    def replace(self, marked, text):
        change = lsp.TextDocumentContentChangePartial(self.range(marked), text)
        before, _, after = marked.split("|")
        self.text = self.text.replace(marked.replace("|", ""), before + text + after, 1)
        version = lsp.VersionedTextDocumentIdentifier(2, self.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(version, [change]))

    async def symbols(self):
        params = lsp.DocumentSymbolParams(self.id)
        return await self.client.text_document_document_symbol_async(params)

    async def diagnostics(self):
        # The server publishes what is due before it answers.
        await self.symbols()
        return list(self.client.diagnostics[self.uri])


def position(text, offset):
    *lines, last = text[:offset].split("\n")
    return lsp.Position(len(lines), len(last.encode("utf-16-le")) // 2)


@pytest_lsp.fixture(
    params=["visual-studio-code", "neovim"],
    config=pytest_lsp.ClientServerConfig(server_command=["puz", "lsp"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient, request, tmp_path):
    (tmp_path / "my lib.puz").write_bytes(LIBRARY.encode())
    lsp_client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    capabilities = pytest_lsp.client_capabilities(request.param)
    await lsp_client.initialize_session(
        lsp.InitializeParams(capabilities, root_uri=tmp_path.as_uri())
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def main(client, tmp_path):
    return Document(client, tmp_path / "main.puz", MAIN)


async def test_all_errors_are_shown_as_they_are_typed(main):
    assert await main.diagnostics() == []
    main.replace("area(|side|,", "sidde")
    main.replace("columns: side))\r\n||", "let x = )\r\n")
    name, syntax = await main.diagnostics()
    assert (name.range, syntax.range) == (main.range("|sidde|"), main.range("= |)|"))
    assert "did you mean `side`?" in name.message


async def test_imports_follow_the_editor_and_then_the_disk(client, main, tmp_path):
    library = Document(client, tmp_path / "my lib.puz", LIBRARY)
    library.replace("fn |area|", "size")
    assert [it.range for it in await main.diagnostics()] == [main.range("|area|")]

    client.text_document_did_close(lsp.DidCloseTextDocumentParams(library.id))
    assert await main.diagnostics() == []

    (tmp_path / "my lib.puz").unlink()
    event = lsp.FileEvent(library.uri, lsp.FileChangeType.Deleted)
    client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    assert [it.range for it in await main.diagnostics()] == [main.range('|import "my lib.puz"|')]


async def test_no_script_is_run(client, tmp_path):
    code = f"save('ran', '{tmp_path / 'trace.txt'}')\nwhile true {{}}\n"
    (tmp_path / "endless.puz").write_text(code)
    document = Document(client, tmp_path / "a.puz", "import 'endless.puz'\n" + code)
    assert await document.diagnostics() == []
    assert not (tmp_path / "trace.txt").exists()


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ('"😀" + |are|', "area"),
        ("solve(b, |clos|", "closed: "),
        ('solve(b, method: "|warn|', 'warnsdorff"'),
        ("pegs p { |dis|", "discs: "),
    ],
)
async def test_completion(client, main, marked, text):
    main.replace("columns: side))\r\n||", marked.replace("|", ""))
    typed = main.range(marked)
    items = await client.text_document_completion_async(lsp.CompletionParams(main.id, typed.end))
    assert items[0].text_edit == lsp.TextEdit(typed, text)


@pytest.mark.parametrize(
    ("typed", "opens"),
    [("side.", True), ("1.", False), ("side..", False), ('board(piece: "', True), ('"a"', False)],
)
async def test_a_list_opens_unasked_only_where_it_helps(client, main, typed, opens):
    main.replace("columns: side))\r\n||", typed)
    context = lsp.CompletionContext(lsp.CompletionTriggerKind.TriggerCharacter, typed[-1])
    params = lsp.CompletionParams(main.id, position(main.text, len(main.text)), context)
    assert bool(await client.text_document_completion_async(params)) == opens


async def test_a_saved_file_may_change_without_notice(client, main, tmp_path):
    assert await main.diagnostics() == []
    (tmp_path / "my lib.puz").write_text("\n\n\nfn area(rows, columns) => 1")
    found = await client.text_document_definition_async(lsp.DefinitionParams(**main.at("|area")))
    assert found.range.start == lsp.Position(3, 3)


async def test_hover(client, main):
    builtin = await client.text_document_hover_async(lsp.HoverParams(**main.at("pr|int")))
    assert "Writes the values on one line" in builtin.contents.value
    imported = await client.text_document_hover_async(lsp.HoverParams(**main.at("|area")))
    assert "The cells of a board." in imported.contents.value
    assert imported.range == main.range("|area|")


async def test_signature_help(client, main):
    params = lsp.SignatureHelpParams(**main.at("columns: |"))
    found = await client.text_document_signature_help_async(params)
    [signature] = found.signatures
    start, end = signature.parameters[found.active_parameter].label
    assert signature.label[start:end] == "columns = rows"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_definition_in_a_saved_file(client, tmp_path, encoding):
    (tmp_path / "é.puz").write_text('let [a, 棋] = ["😀", 1]; let far = 2', encoding)
    document = Document(client, tmp_path / "a.puz", "import 'é.puz'\nfar")
    found = await client.text_document_definition_async(lsp.DefinitionParams(**document.at("|far")))
    place = lsp.Range(lsp.Position(0, 28), lsp.Position(0, 31))
    assert found == lsp.Location((tmp_path / "é.puz").as_uri(), place)


@pytest.mark.parametrize("with_declaration", [True, False])
async def test_references(client, main, with_declaration):
    params = lsp.ReferenceParams(lsp.ReferenceContext(with_declaration), **main.at("(si|de"))
    found = await client.text_document_references_async(params)
    expected = ["let |side|"] * with_declaration + ["(|side|", ": |side|"]
    assert [it.range for it in found] == [main.range(it) for it in expected]


async def test_rename_reaches_files_that_are_not_open(client, main, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/user.puz").write_text("import '../my lib.puz'\narea(area(2))")
    (tmp_path / "stranger.puz").write_text("let area = 1")

    name = await client.text_document_prepare_rename_async(
        lsp.PrepareRenameParams(**main.at("a|rea"))
    )
    edit = await client.text_document_rename_async(
        lsp.RenameParams(new_name="size", **main.at("|area"))
    )
    counts = {"main.puz": 1, "my lib.puz": 1, "deep/user.puz": 2}
    assert {uri: len(edits) for uri, edits in edit.changes.items()} == {
        (tmp_path / file).as_uri(): count for file, count in counts.items()
    }
    assert list(edit.changes[main.uri]) == [lsp.TextEdit(name, "size")]

    with pytest.raises(JsonRpcException, match="already means"):
        await client.text_document_rename_async(
            lsp.RenameParams(new_name="side", **main.at("|area"))
        )


async def test_symbols(client, main):
    [side] = await main.symbols()
    assert (side.name, side.range) == ("side", main.range("|let side = 8|"))
    [area] = await client.workspace_symbol_async(lsp.WorkspaceSymbolParams("ARE"))
    assert (area.name, area.kind) == ("area", lsp.SymbolKind.Function)


async def test_formatting(client, main):
    params = lsp.DocumentFormattingParams(main.id, lsp.FormattingOptions(2, True))
    assert not await client.text_document_formatting_async(params)
    main.replace("side| = |8", "=")
    [edit] = await client.text_document_formatting_async(params)
    assert edit == lsp.TextEdit(main.range(f"|{main.text}|"), MAIN)
    main.replace("side|=|8", "=)")
    assert await client.text_document_formatting_async(params) is None


async def test_colours_stay_within_their_lines(client, tmp_path):
    document = Document(client, tmp_path / "a.puz", "'😀\r\nb' + 12")
    found = await client.text_document_semantic_tokens_full_async(
        lsp.SemanticTokensParams(document.id)
    )
    places = [tuple(found.data[at : at + 3]) for at in range(0, len(found.data), 5)]
    assert places == [(0, 0, 3), (1, 0, 2), (0, 5, 2)]
