"""Words come last: a sentence in the source is a whole template, which a catalogue can hold."""

import ast
import re
from pathlib import Path

import pytest

import tretten_replay

PACKAGE = Path(tretten_replay.__file__).parent
# What people type, and what is sealed into a record, is no sentence of ours to translate.
EXEMPT = "# not a message"
PROSE = re.compile(r"(?<![\w%\\.-])(?:[A-Za-z]{2,}[,:;]? (?:[a-z]+|\0)|\0(?:'s|,|:)? [a-z]{2,})\b")
SQL = re.compile(r"\b[A-Z]{5,} ")  # any of its keywords
STYLE = re.compile(r"bold( [a-z]+)+")
TEMPLATES = {"Message": 1, "Plural": 2, "Term": 2}
FOR_PROGRAMMERS = ("Field", "Query")  # their descriptions are OpenAPI's, which stays English


def loose_words(path):
    """Prose that is no template, and templates that are not written out whole."""
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()

    def visit(node):
        if isinstance(node, ast.stmt) and EXEMPT in lines[node.lineno - 1] + lines[
            node.end_lineno - 1
        ] * (not hasattr(node, "body")):
            return
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # a docstring
        if getattr(node, "name", None) == "__repr__":
            return
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func)
            if called.startswith("re."):
                children = [each for each in children if each not in node.args[:1]]
            if called in FOR_PROGRAMMERS:
                children = [c for c in children if getattr(c, "arg", None) != "description"]
            for template in node.args[: TEMPLATES.get(called, 0)]:
                children.remove(template)
                if not isinstance(template, ast.Constant):
                    yield node.lineno, ast.unparse(template)
        elif isinstance(node, ast.JoinedStr | ast.Constant):
            parts = getattr(node, "values", [node])
            text = "".join(
                str(getattr(p, "value", "")) if isinstance(p, ast.Constant) else "\0" for p in parts
            )
            if (
                isinstance(getattr(node, "value", ""), str)
                and PROSE.search(text)
                and not SQL.search(text)
                and not STYLE.fullmatch(text)
            ):
                yield node.lineno, text.replace("\0", "{}")
            children = [part for part in parts if not isinstance(part, ast.Constant)]
        for child in children:
            yield from visit(child)

    return list(visit(ast.parse(source)))


def test_the_check_sees_loose_words(tmp_path):
    path = tmp_path / "sample.py"
    path.write_text(
        'a = f"{n} plays"\nb = Message(f"{n}")\nc = "no deal"\nd = Message("no deal")\ne = "pass"\n'
    )
    assert [line for line, _ in loose_words(path)] == [1, 2, 3]


@pytest.mark.parametrize(
    "layer", ["game", "formats", "store", "analysis", "app", "views", "cli", "web"]
)
def test_every_sentence_is_a_message(layer):
    loose = [
        f"{path.relative_to(PACKAGE)}:{line}: {text}"
        for path in sorted((PACKAGE / layer).rglob("*.py"))
        for line, text in loose_words(path)
    ]
    assert not loose, "\n".join(loose)
