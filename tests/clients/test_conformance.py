"""Jupyter's own checks of a kernel, and the example notebook."""

import subprocess
import sys
from pathlib import Path

import jupyter_kernel_test
import nbformat


class TestConformance(jupyter_kernel_test.KernelTests):
    kernel_name = "puz"
    language_name = "puz"
    file_extension = ".puz"
    code_hello_world = 'print("hello, world")'
    code_stderr = 'read("legacy.txt")'
    code_generate_error = 'fail("no")'
    code_inspect_sample = "solve"
    completion_samples = (
        {"text": "longest_unc", "matches": {"longest_uncrossed"}},
        {"text": "solve(b, clo", "matches": {"closed: ", "clock"}},
    )
    complete_code_samples = ("1", "print(unknown)", "fn f() {\n}")
    incomplete_code_samples = ("fn f() {", "1 +", "'text")
    invalid_code_samples = ("let = 1", "1 2")
    code_execute_result = (
        {"code": "2^64", "result": "18446744073709551616"},
        {"code": "solve(board(3))", "result": "none"},
        {"code": "board(5)", "mime": "image/svg+xml"},
    )
    code_display_data = (
        {"code": "show(plot([1, 4, 9]))", "mime": "image/svg+xml"},
        {"code": "table([[1, 2]])", "mime": "text/html"},
        {"code": "show(solve(pegs(discs: 2)))", "mime": "text/html"},
    )

    def setUp(self):
        Path("legacy.txt").write_bytes(b"caf\xe9")


def test_the_example_notebook_runs(tmp_path):
    notebook = tmp_path / "notebook.ipynb"
    notebook.write_bytes(subprocess.check_output(["puz", "examples", notebook.name]))
    command = [sys.executable, "-m", "nbconvert", "--execute", "--inplace", str(notebook)]
    subprocess.run(command, check=True)

    executed = nbformat.read(notebook, as_version=4)
    nbformat.validate(executed)
    cells = [cell for cell in executed.cells if cell.cell_type == "code"]
    assert all(cell.outputs for cell in cells)
    forms = {form for cell in cells for it in cell.outputs for form in it.get("data", {})}
    assert forms == {"text/plain", "text/html", "image/svg+xml"}
