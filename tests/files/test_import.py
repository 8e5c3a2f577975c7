import io
import zipfile

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat

from svmdesk.formats.files import FileError
from svmdesk.formats.importing.choices import ChoiceNeeded, Choices
from svmdesk.formats.importing.scenes import import_data
from svmdesk.formats.opening import open_file

ROWS = [(1.25, 0.5, "pass"), (-2.5, 1.75, "fail"), (3.125, -4.0, "pass"), (0.0, -0.25, "fail")]
X, T = [row[:2] for row in ROWS], [1, -1, 1, -1]
BODY = "".join(f"{a},{b},{label}\n" for a, b, label in ROWS)
CLEAN = "hours,sleep,result\n" + BODY
JAPANESE = "勉強時間,睡眠時間,合否\n" + BODY.replace("pass", "合格").replace("fail", "不合格")
NUMERIC = BODY.replace("pass", "1").replace("fail", "0")
FULL_WIDTH = str.maketrans("0123456789.-", "０１２３４５６７８９．－")


def lines(template, header=""):
    made = (template.format(a=a, b=b, word=w, t=T[k], k=k + 1) for k, (a, b, w) in enumerate(ROWS))
    return header + "".join(line + "\n" for line in made)


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"week {number}")
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def archive(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in members.items():
            packed.writestr(name, text)
    return content.getvalue()


def ods():
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    word = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{(2 * number + word).format(*row)}</table:table-row>" for row in ROWS
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return archive(
        **{
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="s">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def matlab(**variables):
    savemat(content := io.BytesIO(), variables)
    return content.getvalue()


def read(content, **choices):
    return import_data(
        content if isinstance(content, bytes) else content.encode(), Choices(**choices)
    )


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "no header": BODY,
    "no final line end": CLEAN.strip(),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "Excel UTF-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "Excel Unicode text": JAPANESE.replace(",", "\t").encode("utf-16"),
    "Shift-JIS": JAPANESE.encode("cp932"),
    "full-width": JAPANESE.translate(FULL_WIDTH).replace(",", "，"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": CLEAN.replace(",", "\t").replace(".", ","),
    "decimal commas and spaces": NUMERIC.replace(",", " ").replace(".", ","),
    "quoted decimal commas": lines('"{a}"|"{b}"|{word}').replace(".", ",").replace("|", ","),
    "pipes": CLEAN.replace(",", " | "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "aligned": lines("{a:8} {b:9}   {t}", "  study hours   sleep   t\n"),
    "runs of tabs": NUMERIC.replace(",", "\t\t", 3).replace(",", "\t"),
    "title and blank rows": "Week 6, 2024\n\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "title without header": "Week 6 exercise\n\n" + NUMERIC.replace(",", " "),
    "units under the header": "hours,sleep,result\nh,h,\n" + BODY,
    "comments": "# made by hand\n# x y t\n" + NUMERIC.replace(",", " ") + "# the end\n",
    "labels in any case": CLEAN.replace("pass", " PASS ", 1).replace("fail", "Fail", 1),
    "typographic minus": CLEAN.replace("-", "−"),
    "numbers spelled two ways": NUMERIC.replace(",1\n", ",+1.0\n", 1),
    "labels that sort as numbers": BODY.replace("pass", "10").replace("fail", "9"),
    "plus and minus": BODY.replace("pass", "+").replace("fail", "-"),
    "NA as a class": BODY.replace("pass", "NA").replace("fail", "EU"),
    "label first": lines("{word},{a},{b}"),
    "numeric label first": lines("{t},{a},{b}"),
    "numeric label in the middle": lines("{a},{t},{b}"),
    "row numbers": lines("{k},{a},{b},{t}"),
    "ids": lines("{k}07,{a},{b},{word}", "ID,x,y,class\n"),
    "names": lines("point {k},{a},{b},{t}", "name,x,y,class\n"),
    "R write.table": lines('"{k}" {a} {b} "{word}"', '"a" "b" "c"\n'),
    "pandas without names": "0,1,2\n" + NUMERIC,
    "empty columns": lines(",{a},{b},{word},,", ",x,y,class,,\n"),
    "LIBSVM": lines("{t:+} 1:{a} 2:{b} ").replace("1:0.0 ", ""),
    "ARFF": "% c\n@RELATION r\n@ATTRIBUTE 'a b' REAL\n@attribute b real\n"
    "@attribute c {pass,fail}\n\n@DATA\n% d\n" + BODY.replace("pass", "'pass'"),
    "XLSX": workbook([["Week 6"], [], [None, "a", "b", "c"], *([None, *row] for row in ROWS)]),
    "ODS": ods(),
    "MATLAB": matlab(X=np.array(X), y=np.array([[1], [0], [1], [0]], np.uint8)),
    "MATLAB, by columns": matlab(X=np.array(X).T, y=T),
}


@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_files_as_people_save_them(content):
    scene, remarks, *_ = read(content)
    np.testing.assert_array_equal(scene.points.values, X)
    remarks = [text for text in remarks if "CP932" not in text and not text.endswith(": name.")]
    assert (list(scene.points.t), remarks) == (T, [])


def test_names_are_kept_and_the_positive_class_can_be_chosen():
    scene = read(JAPANESE.encode("cp932"), positive="不合格").scene
    assert (scene.column_names, scene.class_names) == (("勉強時間", "睡眠時間"), ("不合格", "合格"))
    assert list(-scene.points.t) == T


def test_a_truth_table_says_which_column_is_the_label_or_is_asked():
    xor = "0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
    assert read("x1,x2,out\n" + xor).scene.points.t.tolist() == [-1, 1, 1, -1]
    with pytest.raises(ChoiceNeeded):
        read(xor)


@pytest.mark.parametrize(
    ("content", "choices", "expected"),
    [
        ('age,pay,y\n20,"52,000",a\n30,"1,250,000",b\n', {}, [52_000, 1_250_000]),
        ("20;1.234,5;a\n30;2.000;b\n", {}, [1234.5, 2000]),
        ("0,5\t1,234\ta\n30\t2,000\tb\n", {}, [1.234, 2]),
        ("20\t1,234\ta\n30\t2,000\tb\n", {"decimal": "."}, [1234, 2000]),
        ("20;52 000;a\n30;1,5E+03;b\n", {}, [52_000, 1500]),
    ],
)
def test_grouped_digits(content, choices, expected):
    assert read(content, **choices).scene.points.values[:, 1].tolist() == expected


@pytest.mark.parametrize("gap", ["", "NA", "?", "nan", "#N/A"])
@pytest.mark.parametrize("header", ["", "a,b,c\n"])
def test_rows_with_missing_values_are_left_out_and_named(gap, header):
    scene, remarks, *_ = read(f"{header}{gap},1,pass\n{BODY}1,2,{gap}\n3,{gap},fail\n")
    np.testing.assert_array_equal(scene.points.values, X)
    rows = "2, 7–8" if header else "1, 6–7"
    assert remarks == [f"3 rows were left out for missing values: rows {rows}."]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("a,b,c\n", "no rows of numbers"),
        ("1,2\n3,4\n", "no label"),
        (CLEAN.replace("1.75", "1.7S"), r"Row 3, column 2 \(sleep\): '1.7S' is not a number"),
        (BODY.replace("1.25", "l.25"), "Row 1, column 1: 'l.25'"),
        (CLEAN.replace("1.75", "inf"), "Row 3, column 2"),
        (CLEAN.replace("1.75", "1e300"), "beyond"),
        (CLEAN.replace("1.75", "1_0"), "not a number"),
        (CLEAN.replace("1.75", "10²"), "not a number"),
        (CLEAN.replace("1.75", "1,75"), "Row 3 has 4 cells"),
        (CLEAN.replace("fail", '"fail', 1), "Row 3 .* not closed"),
        (NUMERIC.replace(",", " ").replace("1.75", ""), "Row 2 has 2 cells"),
        ("1 1:2 2:3\n-1 1:4 2:5\n1 1:2 2;3\n", "Row 3"),
        ("1 1:2 999999999:3\n", "cells, the limit"),
        (workbook([*ROWS, [1, "#DIV/0!", "pass"]]), "Row 5, column 2: '#DIV/0!'"),
        (matlab(A=np.eye(2), B=np.eye(2)), "matrices: A, B"),
        (matlab(X=np.eye(3), y=[1, 2]), "a row for each"),
        (SAME_AS_CLEAN["XLSX"][:900], "workbook"),
        (SAME_AS_CLEAN["MATLAB"][:200], "X and y|MATLAB"),
        ("1,2,a\n" * 100_001, "100,000 rows"),
        (archive(big="0" * 100_000_001), "100 MB"),
        (workbook([*ROWS, *[[]] * 9000, {16_000: 1}]), "cells, the limit"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_read_is_named(content, cause):
    with pytest.raises(FileError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines("{a},{b},{a},{word}", "a,b,c,d\n"), r"1 \(a\), 2 \(b\), 3 \(c\)"),
        ("".join(f"{k}.5,1,c{k % 9}\n" for k in range(18)), "9 labels.*regression"),
        ("20\t1,234\ta\n30\t2,000\tb\n", "Row 1, column 2: '1,234' may be"),
        (workbook([["notes"]], ROWS), "week 1, week 2"),
    ],
    ids=["columns", "classes", "decimal mark", "sheet"],
)
def test_what_is_ambiguous_is_asked(content, cause):
    with pytest.raises(ChoiceNeeded, match=cause):
        read(content)


def test_choices():
    wide = lines("{a},{k}.5,{b},{word}", "a,b,c,d\n") + "7,7,7,absent\n"
    scene, remarks, *_ = read(wide, x="a", y="3", label="D", positive="pass", negative="fail")
    np.testing.assert_array_equal(scene.points.values[:, :2], X)
    assert remarks == ["1 row of another class was left out."]
    assert read(wide, x="a", y="c", positive="fail").scene.class_names == ("fail", "others")
    assert len(read(workbook([["notes"]], ROWS), sheet="week 2").scene.points) == 4
    with pytest.raises(FileError, match="no column 'e'"):
        read(wide, x="e")


def test_a_huge_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(FileError, match="100 MB"):
        open_file(path, Choices())


@pytest.mark.parametrize(
    "first", ["<0.1,<0.2,pass\n", "x,y,class\n1.5cm,2kg,fail\n", "x,y,class\nlow,low,fail\n"]
)
def test_a_spoilt_first_row_is_not_taken_for_a_header(first):
    with pytest.raises(FileError, match=r"Row \d, column 1.*is not a number"):
        read(first + BODY)


def test_what_might_be_a_slip_is_pointed_out():
    assert "'pas' has just one point, in row" in read(CLEAN + "1,1,pas\n").remarks[0]
    assert "only numbers the columns" in read("0,1,2\n3,4,1\n5,6,2\n").remarks[0]
    assert read("2019,2020,class\n" + BODY).scene.column_names == ("2019", "2020")
    with pytest.raises(FileError, match="not a workbook"):
        read(CLEAN, sheet="two")
