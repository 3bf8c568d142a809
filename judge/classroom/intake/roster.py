"""Reads a class list, and keeps its table so that marks can be written back into it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.intake.course_systems import Sender, System
from judge.classroom.intake.headings import heading_of, key_of
from judge.classroom.intake.spelling import spellings
from judge.errors import UsageError
from judge.storage.decoding import USUAL_ENCODINGS, decoded

SIZE_LIMIT_MB = 10
HEADER_SEARCH_ROWS = 20
UNICODE_ENCODINGS = tuple(it for it in USUAL_ENCODINGS if it.startswith("utf"))
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NOT_A_STUDENT = re.compile(r"points possible|totals?|average|#.*", re.I)
TEST_STUDENT = spellings("Student, Test")  # whom Canvas adds for its Student View
PARTICIPANT = re.compile(r"(?:\D+ |\D{6,})(\d+)")  # Moodle's "Participant 12", in any language

Row = tuple[int, list[str]]  # with the number of its line


class RosterRow(NamedTuple):
    label: str
    names: tuple[str, ...] = ()  # every spelling, login and address of the student
    ids: tuple[str, ...] = ()
    system_id: str = ""  # the one that is known to be Canvas's or Moodle's
    groups: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()  # as in the file

    @property
    def full_name(self) -> str:
        marks = (*self.ids, *self.names[1:])
        return f"{self.label} ({marks[0]})" if marks else self.label


class Roster(NamedTuple):
    path: Path = Path()
    rows: Sequence[RosterRow] = ()
    system: System = System.NONE  # whose export it is
    header: Sequence[str] = ()  # empty if it has none
    other_rows: Sequence[RosterRow] = ()  # Canvas's "Points Possible" and its test student
    delimiter: str = ","
    guessed_names: Sequence[str] = ()  # which another encoding would spell otherwise


def read_roster(path: Path, encodings: tuple[str, ...] = ()) -> Roster:
    """`encodings` are the older ones that it may be in, if they are known."""
    content = _read_content(path)
    text = decoded(content, (*UNICODE_ENCODINGS, *encodings) if encodings else USUAL_ENCODINGS)
    table, header, delimiter = _read_table(path, text.replace("\ufeff", "").rstrip("\x1a"))
    headings = list(map(heading_of, header)) or ["name"]
    canvas_column = _canvas_column(header)
    rows: list[RosterRow] = []
    other_rows = []
    place_of_account: dict[object, int] = {}
    for line, cells in table:
        if len(headings) == 1 and len(cells) == 2 and cells[1].startswith(" "):
            cells = [f"{cells[0].strip()},{cells[1]}"]  # Lee, Ann without its quotes
        if len(cells) > len(headings):
            raise UsageError(
                f"Line {line} of the roster {path} has {len(cells)} cells, not {len(headings)}. "
                "Quote names that hold commas, and head the columns with student, name, "
                "first name, last name, id, login, email or group."
            )
        columns: defaultdict[str | None, list[str]] = defaultdict(list)
        for place, (heading, cell) in enumerate(zip(headings, map(_clean, cells), strict=False)):
            if heading and cell:
                columns[heading].append(cell)
                if place == canvas_column:
                    columns["canvas"].append(cell)
        is_header = len(headings) > 1 and list(map(heading_of, cells)) == headings
        if is_header or not (row := _row(columns, cells)):
            continue
        # An account listed twice is one student. A bare name listed twice may be two.
        account = (row.names, row.ids) if columns.keys() & {"id", "login", "email"} else line
        if NOT_A_STUDENT.fullmatch(row.label) or spellings(row.label) & TEST_STUDENT:
            other_rows.append(row)
        elif (place := place_of_account.setdefault(account, len(rows))) < len(rows):
            rows[place] = rows[place]._replace(groups=rows[place].groups + row.groups)
        else:
            rows.append(row)
    if not rows:
        raise UsageError(f"The roster {path} lists no students. Put one on each line.")
    system = System.NONE
    if any(row.system_id for row in rows):
        system = System.MOODLE if canvas_column is None else System.CANVAS
    is_certain = len(encodings) == 1 or b"\0" in content or text.encode() in content
    guessed = [] if is_certain else [row.label for row in rows if not row.label.isascii()]
    return Roster(path, rows, system, header, other_rows, delimiter, guessed)


def is_test_student(sender: Sender, roster: Roster) -> bool:
    ids = {row.system_id for row in roster.other_rows if row.system_id}
    has_its_id = sender.system is roster.system and sender.id in ids
    return has_its_id or bool(spellings(sender.name) & TEST_STUDENT)


def refuse_lost_heading(roster: Roster) -> None:
    """For a first row that matches nobody: unlike all the others, it may be an unknown heading."""

    def shape(name: str) -> tuple[bool, ...]:
        return " " in name, "@" in name, name[0].isupper(), any(map(str.isdigit, name))

    first, *others = (row.label for row in roster.rows)
    traits = zip(shape(first), *map(shape, others), strict=True)
    if not roster.header and len(others) > 1 and any(own not in rest for own, *rest in traits):
        raise UsageError(
            f"'{first}', which starts the roster {roster.path}, may be a heading or a student. "
            "Make the line above the first student say 'student'."
        )


def _read_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(SIZE_LIMIT_MB * 10**6 + 1)
    except OSError as error:
        raise UsageError(
            f"Cannot read the roster {path}: {error.strerror}. Give the path of a CSV file."
        ) from None
    if len(content) > SIZE_LIMIT_MB * 10**6:
        raise UsageError(f"The roster {path} is over {SIZE_LIMIT_MB} MB. Keep only the names.")
    if content.startswith(WORKBOOK_STARTS):
        raise UsageError(f"The roster {path} is a workbook or a zip. Save it as CSV.")
    return content


def _canvas_column(header: Sequence[str]) -> int | None:
    """That of Canvas's own number, in its export of a gradebook or of groups."""
    keys = list(map(key_of, header))
    is_gradebook = {"sisloginid", "sisuserid"} & set(keys) or keys[:3] == [
        "student",
        "id",
        "section",
    ]
    wanted = ("canvasuserid", "canvasid", "id") if is_gradebook else ("canvasuserid", "canvasid")
    return next((keys.index(it) for it in wanted if it in keys), None)


def _read_table(path: Path, text: str) -> tuple[list[Row], list[str], str]:
    """The rows under the header, the header, and the delimiter."""
    text = re.sub(r'(?<=[^\s",;])" +(?=[,;\t\r\n]|$)', '"', text)  # padded quotes
    delimiters = ",;\t|"
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;]*(?=[\r\n])', text, re.I):
        delimiters, text = declared[1], text[declared.end() :]
    best_score, delimiter, start = (0, 0), max(delimiters, key=text.count), 0
    header: list[str] = []
    for candidate in delimiters:
        for index, (_, cells) in enumerate(_rows(path, text, candidate, HEADER_SEARCH_ROWS)):
            found = list(map(heading_of, cells))
            score = (sum(map(bool, found)), len(found))
            if set(found) - {None, "group"} and score > best_score:
                best_score, delimiter, start, header = score, candidate, index + 1, cells
    if len(header) <= 1:
        delimiter = max(delimiters, key=text.count)
    rows = _rows(path, text, delimiter)[start:]
    if not start:
        _refuse_possible_title(path, [line for line, _ in rows])
    return rows, header, delimiter


def _refuse_possible_title(path: Path, lines: list[int]) -> None:
    """With no header, the first lines may be a title if only they are set apart by a gap."""
    gaps = [index for index in range(1, len(lines)) if lines[index] > lines[index - 1] + 1]
    if len(gaps) == 1 and gaps[0] <= 3 and 2 * gaps[0] < len(lines):
        raise UsageError(
            f"Line {lines[0]} of the roster {path} may be a title or a student. "
            "Put a line that says 'student' above the first student."
        )


def _rows(path: Path, text: str, delimiter: str, preview: int | None = None) -> list[Row]:
    """The rows that are not blank. A preview is lenient, because its delimiter may be wrong."""
    text = re.sub(f'(?m)(^|{re.escape(delimiter)}) +"', r'\1"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=not preview)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells and not cells[0].startswith(("# ", "```")):
                rows.append((line, cells))
            if len(rows) == preview:
                break
            line = reader.line_num + 1
    except csv.Error as error:
        if not preview:
            raise UsageError(
                f"Line {line} of the roster {path} is not valid CSV ({error}). Check its quotes."
            ) from None
    return rows


def _clean(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    return re.sub(r"""^'(?=[=+\-@])|^="(.*)"$""", r"\1", cell)  # guards against formulas


def _row(columns: dict[str | None, list[str]], cells: list[str]) -> RosterRow | None:
    student, name, first, last, login, email, ids = (
        columns.get(heading, [])
        for heading in ("student", "name", "first", "last", "login", "email", "id")
    )
    if first and not last:  # beside a first name, "name" is the family name
        last, name = name, []
    whole = [" ".join(first[:1] + last[:1])] if first or last else []
    names = student + name + whole + login + email
    if not names and not ids:
        return None
    names += [address.partition("@")[0] for address in names if "@" in address[1:]]
    numbers = [_whole(it) for it in ids]
    participants = [found for it in ids if (found := PARTICIPANT.fullmatch(it))]
    own_ids = [*map(_whole, columns.get("canvas", [])), *(it[1] for it in participants), ""]
    label = (names + ids)[0]
    if names and (marked := re.fullmatch(r"(.+) \((\d+)\)", label)):  # as in our own gradebook
        names, numbers = [*names, marked[1]], [*numbers, marked[2]]
    if participants:
        numbers.insert(0, participants[0][1])
    # Moodle lists a student's several groups in one cell.
    groups = [it for cell in columns.get("group", []) for it in (cell, *cell.split(", "))]
    return RosterRow(label, tuple(names), tuple(numbers), own_ids[0], tuple(groups), tuple(cells))


def _whole(number: str) -> str:
    """Data frames write 12.0 in a column that has gaps."""
    return re.sub(r"(?<=\d)[.,]0$", "", number)
