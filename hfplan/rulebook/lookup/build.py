"""Building a rulebook's search index, which is one SQLite database."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict

from hfplan.files.names import fold
from hfplan.rulebook.lookup.ngrams import ngram_weights, phrase
from hfplan.rulebook.lookup.ranking import Profile
from hfplan.rulebook.lookup.record import (
    LIVING,
    Difference,
    OpenPoint,
    Record,
    RuleException,
    id_key,
)
from hfplan.rulebook.lookup.source import CARD_TEXT, RuleTable, Source, VocabularyFile, read_source
from hfplan.rulebook.lookup.words import Vocabulary, pairs

_TABLES = """
CREATE TABLE facts(name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE records(n INTEGER PRIMARY KEY, parent INTEGER, profile TEXT, record TEXT, living TEXT);
CREATE TABLE ngrams(ngram TEXT PRIMARY KEY, weight REAL) WITHOUT ROWID;
CREATE TABLE ids(key TEXT PRIMARY KEY, n INTEGER) WITHOUT ROWID;
CREATE VIRTUAL TABLE search USING fts5(
    title, asks, answer, details, rest, content='', tokenize="ascii tokenchars '_'"
);
"""
_ADD_TO_SEARCH = "INSERT INTO search(rowid,title,asks,answer,details,rest) VALUES (?,?,?,?,?,?)"
_LEAST_SUBJECT_SHARE = 0.15


def build_index(files: Mapping[str, bytes]) -> bytes:
    source = read_source(files)
    uses = _count_words(source)
    vocabulary = _compile(source.vocabularies, list(uses))
    unanswered = [
        _stems(ask, vocabulary) for file in source.vocabularies for ask in file.unanswered
    ]
    answered = [stems for rule, _ in source.rules for stems in _phrase_stems(rule, vocabulary)]
    weights = ngram_weights([*answered, *unanswered])
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(_TABLES)
        db.executemany("INSERT INTO ngrams VALUES (?,?)", weights.items())
        facts = {
            "book": source.book.model_dump(),
            "vocabulary": asdict(vocabulary),
            "uses": uses,
            "frequencies": _add_rules(db, source, vocabulary, weights),
            "unanswered": [phrase(stems, weights) for stems in unanswered],
        }
        db.executemany("INSERT INTO facts VALUES (?,?)", ((k, json.dumps(facts[k])) for k in facts))
        db.execute("INSERT INTO search(search) VALUES ('optimize')")
        db.commit()
        db.execute("VACUUM")
        return db.serialize()


def _add_rules(
    db: sqlite3.Connection, source: Source, vocabulary: Vocabulary, weights: dict[str, float]
) -> Counter[str]:
    """Index every rule, and return how many records have each term."""
    frequencies: Counter[str] = Counter()
    numbers = {id_key(id_): n for n, (rule, _) in enumerate(source.rules) for id_ in _ids(rule)}
    made = defaultdict(list)  # the exceptions that each rule makes to the others
    for rule, _ in source.rules:
        for cited in rule.exceptions.keys() - {CARD_TEXT}:
            made[numbers[id_key(cited)]].append(f"{rule.title} {rule.exceptions[cited]}")
    for n, (rule, parent) in enumerate(source.rules):
        texts = _columns(rule)
        above = numbers[id_key(parent)] if parent else None
        if above is not None:
            texts[-1].append(source.rules[above][0].title)
        columns = [[_terms(text, vocabulary) for text in column] for column in texts]
        exceptions = tuple(
            RuleException(text, None, ())
            if cited == CARD_TEXT
            else RuleException(text, cited, source.rules[numbers[id_key(cited)]][0].modules or ())
            for cited, text in rule.exceptions.items()
        )
        printed, living = (
            _record(rule, name, parent, exceptions) for name in (source.book.name, LIVING)
        )
        profile = Profile(
            parent=above,
            modules=[*(rule.modules or ())],
            phrases=[" ".join(terms) for terms in columns[0] + columns[1]],
            ngram_phrases=[phrase(stems, weights) for stems in _phrase_stems(rule, vocabulary)],
            texts=[" ".join(terms) for terms in (*columns[2], *columns[3], columns[4][0])],
            exceptions=[" ".join(_terms(text, vocabulary)) for text in made[n]],
            subject=_subject([terms for column in columns[:-1] for terms in column]),
        )
        same = living._replace(edition=printed.edition) == printed
        row = (
            n,
            above,
            _json(profile),
            _json(printed._asdict()),
            None if same else _json(living._asdict()),
        )
        db.execute("INSERT INTO records VALUES (?,?,?,?,?)", row)
        db.executemany("INSERT INTO ids VALUES (?,?)", [(id_key(id_), n) for id_ in _ids(rule)])
        db.execute(_ADD_TO_SEARCH, (n, *(" ".join(_with_pairs(column)) for column in columns)))
        frequencies.update({term for column in columns for terms in column for term in terms})
    return frequencies


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _record(
    rule: RuleTable, edition: str, parent: str | None, exceptions: tuple[RuleException, ...]
) -> Record:
    """The rule as one edition has it."""
    text = "living" if edition == LIVING else "print"
    record = Record(
        id=rule.id,
        edition=edition,
        parent=parent,
        also=rule.also,
        modules=rule.modules or (),
        title=rule.title,
        answer=rule.answer,
        details=rule.details,
        exceptions=exceptions,
        difference=None,
        example=rule.example,
        related=rule.related,
        open=tuple(OpenPoint(p.point, p.reading) for p in rule.open if p.text in (None, text)),
    )
    if not (differs := rule.differs):
        return record
    record = record._replace(difference=Difference(differs.print, differs.living))
    if edition != LIVING:
        return record._replace(details=(*rule.details, differs.print))
    return record._replace(
        answer=differs.living_answer or rule.answer,
        details=(*rule.details, differs.living),
        example=differs.living_example or rule.example,
    )


def _ids(rule: RuleTable) -> tuple[str, ...]:
    return (rule.id, *rule.also)


def _columns(rule: RuleTable) -> list[list[str]]:
    names = [name.partition(" ")[2] for name in _ids(rule) if " " in name]
    differences = [rule.differs.print, rule.differs.living] if rule.differs else []
    readings = [text for point in rule.open for text in (point.point, point.reading)]
    return [
        list(dict.fromkeys([rule.title, *names])),
        [*rule.asks],
        [rule.answer],
        [*rule.details, *differences],
        [rule.example or "", *readings, *rule.exceptions.values()],
    ]


def _terms(text: str, vocabulary: Vocabulary) -> list[str]:
    return vocabulary.terms(fold(text).split())


def _stems(text: str, vocabulary: Vocabulary) -> list[str]:
    return vocabulary.stems(fold(text).split())


def _phrase_stems(rule: RuleTable, vocabulary: Vocabulary) -> list[list[str]]:
    return [_stems(text, vocabulary) for text in (rule.title, *rule.asks)]


def _subject(texts: list[list[str]]) -> dict[str, float]:
    """The terms that run through a record, and the share of its texts that have each."""
    counts = Counter(term for terms in texts for term in dict.fromkeys(terms))
    shares = {term: round(count / (len(texts) + 1), 2) for term, count in counts.items()}
    return {term: share for term, share in shares.items() if share >= _LEAST_SUBJECT_SHARE}


def _with_pairs(texts: Iterable[list[str]]) -> Iterator[str]:
    for terms in texts:
        yield from (*terms, *pairs(terms))


def _count_words(source: Source) -> dict[str, int]:
    """Every known word, and how often the records and players' phrases use it."""
    texts = [text for rule, _ in source.rules for column in _columns(rule) for text in column]
    plain: list[str] = []
    for file in source.vocabularies:
        texts += [*file.same, *file.same.values(), *file.near.values()]
        plain += [file.filler, file.faint, file.unrelated, *file.unanswered]
        plain += [sign for topic in file.beyond for sign in (*topic.signs, *topic.hints)]
    return dict.fromkeys(fold(" ".join(plain)).split(), 0) | Counter(fold(" ".join(texts)).split())


def _compile(files: list[VocabularyFile], words: list[str]) -> Vocabulary:
    vocabulary = Vocabulary(
        unstemmed=[word for file in files for word in file.unstemmed.split()],
        filler=[word for file in files for word in file.filler.split()],
    )
    vocabulary.stems(words)  # in one batch, for speed
    for file in files:
        for meaning, phrases in file.same.items():
            for text in (meaning, *phrases.split(",")):
                vocabulary.same[vocabulary.phrase(text)] = vocabulary.phrase(meaning).split()
    for file in files:
        vocabulary.faint += vocabulary.stems(file.faint.split())
        for meaning, phrases in file.near.items():
            for term in _terms(phrases, vocabulary):
                vocabulary.near.setdefault(term, []).extend(_terms(meaning, vocabulary))
        for topic in file.beyond:
            vocabulary.beyond.update({fold(sign): topic.reason for sign in topic.signs})
            vocabulary.hints += map(fold, topic.hints)
    return vocabulary
