import ast
import json
import re
from string import Formatter

import pytest
import strings

from svmdesk.cli import main
from svmdesk.text import language, tr
from svmdesk.text.resources import RESOURCES

JAPANESE = json.loads((RESOURCES / "locale/ja.json").read_bytes())
SHOWN_BY = {
    "setText",
    "setToolTip",
    "setWindowTitle",
    "setAccessibleName",
    "addItem",
    "addAction",
    "label",
    "button",
    "write",
    "tag",
    "complain",
    "Command",
    "FileError",
    "Refusal",
    "Notice",
    "QCheckBox",
    "QPushButton",
}


def fields(text):
    return sorted({part[1:] for part in Formatter().parse(text) if part[1]}) + sorted(
        re.findall(r"%\(\w+\)|%s", text)
    )


def test_every_string_is_translated_and_keeps_its_fields():
    assert set(JAPANESE) == set(strings.translatable())
    for english, japanese in JAPANESE.items():
        assert fields(japanese) == fields(english), english
        assert not japanese.isascii() or english in (
            "RBF",
            "XOR",
            "SMO",
            "{errors:,} of {n:,}",
        ), english


def test_every_field_is_given_its_value():
    for path, name, call in strings.calls():
        if name in ("tr", "trn") and isinstance(text := call.args[name == "trn"], ast.Constant):
            wanted = {part[1] for part in Formatter().parse(text.value) if part[1]}
            given = {keyword.arg for keyword in call.keywords} | ({"n"} if name == "trn" else set())
            assert wanted <= given or None in given, (path.name, text.value)


def test_no_sentence_bypasses_translation():
    bare = [
        (path.name, argument.value)
        for path, name, call in strings.calls()
        if name in SHOWN_BY
        for argument in call.args
        if isinstance(getattr(argument, "value", None), str)
        and re.search(r"^[A-Z][a-z]{2}|[a-z]{2} [a-z]{2}", str(argument.value))
    ]
    assert not bare


@pytest.mark.parametrize(
    ("arguments", "variable"),
    [
        ("--lang ja solve x.csv", "C"),
        ("solve x.csv --lang=ja", "C"),
        ("solve x.csv", "ja_JP.UTF-8"),
    ],
)
def test_the_command_line_speaks_japanese(arguments, variable, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", variable)
    assert main(arguments.split()) == 2
    assert re.fullmatch(r"svmdesk: x\.csv: 読み込めません：[^ -~]+\n", capsys.readouterr().err)


def test_the_label_may_be_called_y_but_users_text_is_left_alone():
    language.set_label_symbol("y")
    assert language.spell(r"t·f Σαt t_n x^\top it can't t₁") == r"y·f Σαy y_n x^\top it can't y₁"
    assert tr("Import {name}", name="t") == "Import t"
