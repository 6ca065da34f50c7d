"""The records are complete, are our own words, and cover all that the code cites."""

import ast
import pkgutil
import re
from pathlib import Path

import pytest

import hfplan
from hfplan.files.cache import package_files
from hfplan.files.names import fold
from hfplan.rulebook import records
from hfplan.rulebook.lookup.book import rulebook

SOURCES = ("hf4-movement.md", "hf4-turns.md", "hf4-module-1.md", "hf4-modules-0-2.md")
ALL_SOURCES = (*SOURCES, "hf4-living-core.md", "hf4-module-2-corrections.md", "hf4-solitaire.md")
NUMBER = r"[12]?[A-O]\d{1,2}(?:\.\d|[a-z])?|[12][A-F][a-e]?|[FLNO][a-e]"
TERM = r"[Gg]l\. ([A-Z][\w/-]+(?: [A-Z]\w+)*)"
LAGRANGE_POINT = re.compile(r"L\ds?")
COPIED_RUN = 8


def rules_text(shared, name):
    text = (shared / "rules" / name).read_text(encoding="utf-8")
    if name == "hf4-module-1.md":  # the rest is an essay and card lore
        return text.partition("# 1W.")[0]
    return re.sub(r"(?m)^#+ [AB]\d+\. |in B[47]\b", "", text)  # the file's own section numbers


@pytest.mark.parametrize("name", SOURCES)
def test_every_rule_and_term_in_the_rules_files_has_a_record(shared, hf4, name):
    text = rules_text(shared, name)
    cited = set(re.findall(rf"(?<![\w^-])(?:{NUMBER})(?![\w-])", text))
    cited |= {f"Gl. {term}" for term in re.findall(TERM, text)}
    cited = {id_ for id_ in cited if not LAGRANGE_POINT.fullmatch(id_)}
    assert len(cited) > 50
    assert sorted(id_ for id_ in cited if not hf4.record(id_)) == []


def test_every_lettered_item_of_module_1_has_a_record(shared, hf4):
    cited, heading = [], None
    for line in rules_text(shared, "hf4-module-1.md").splitlines():
        if found := re.match(r"#+ (1[A-F]\d?)\.", line):
            heading = found[1]
        elif found := re.match(r"(?:- |\*\*)([a-n])\. ", line):
            cited.append(heading + found[1])
    assert len(cited) > 90
    assert [id_ for id_ in cited if not hf4.record(id_)] == ["1Aa"]  # about the cover painting


def runs(text):
    words = [word for word in fold(text).split() if not word.isdigit()]
    return {" ".join(words[at : at + COPIED_RUN]) for at in range(len(words) - COPIED_RUN + 1)}


def test_no_record_repeats_a_run_of_words_from_the_rules_files(shared):
    theirs = set().union(
        *(runs((shared / "rules" / name).read_text("utf-8")) for name in ALL_SOURCES)
    )
    files = package_files("hfplan.rulebook.records.hf4", ".toml")
    ours = set().union(*(runs(content.decode()) for content in files.values()))
    assert len(ours) > 10_000
    assert sorted(ours & theirs) == []


def citations(source):
    """Strings that are a rule's id, and ids in brackets within strings."""
    one = rf"(?:{NUMBER})|Gl\. [A-Z][\w/ -]+"
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            bracketed = re.findall(r"\(([^()]+)\)", node.value)
            parts = [part for text in bracketed for part in re.split(r"[,;] | to | and ", text)]
            for text in (node.value, *parts):
                if re.fullmatch(one, text) and not LAGRANGE_POINT.fullmatch(text):
                    yield text


def test_citations_are_found_in_code():
    source = 'refuse("H6z", f"too {x} (H99, Gl. No Such Term).", "Earth-Luna (L1)", "Hello")'
    assert sorted(citations(source)) == ["Gl. No Such Term", "H6z", "H99"]


def test_code_cites_no_rule_without_a_record():
    books = [rulebook(folder.name) for folder in pkgutil.iter_modules(records.__path__)]
    package = Path(hfplan.__file__).parent
    files = [file for file in package.rglob("*.py") if package / "alien" not in file.parents]
    cited = {(id_, file.name) for file in files for id_ in citations(file.read_text("utf-8"))}
    assert len(cited) > 50
    assert sorted(c for c in cited if not any(book.record(c[0]) for book in books)) == []


def test_rules_stand_under_their_sections(hf4):
    parents = {"H5e": "H5", "H10": "H", "H10a": "H10", "I6.1": "I6", "1Ba": "1B", "La": "L"}
    parents |= {"H": None, "Gl. Glitch Roll": "Gl."}
    assert {id_: hf4.record(id_).parent for id_ in parents} == parents


def test_readings_page_lists_every_open_point(hf4):
    page = (Path(__file__).parents[2] / "docs" / "readings.md").read_text(encoding="utf-8")
    rows = [line for line in page.partition("\n## ")[0].splitlines() if line.startswith("| ")][1:]
    expected = []
    for printed, living in zip(hf4.records(), rulebook("living").records(), strict=True):
        for point in dict.fromkeys((*printed.open, *living.open)):
            only = "" if point in living.open else " (print only)"
            only = only if point in printed.open else " (living rules only)"
            expected.append(f"| {printed.id}{only} | {point.point} | {point.reading} |")
    assert sorted(rows) == sorted(expected)
