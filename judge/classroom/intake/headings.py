"""What the columns of a class list are called."""

import re
import unicodedata

from judge.classroom.intake.spelling import fold

# Each is matched without its spaces, punctuation and accents.
HEADINGS = {
    "student": r"students?|pupils?|learners?|etudiante?s?|eleves?|studenten|studierende|schuler"
    r"|estudiantes?|alumn[oa]s?|alun[oa]s?|student[ei]|leerling(en)?|студенты?|ученики?|学生|學生",
    "name": r"(student|full|display|sortable)?names?|participants?|lastfirst|noms?(complet)?"
    r"|nom(et)?prenom|namen|vollstandigername|teilnehmer(in)?|(nombre|nome)s?(completo)?|naam"
    r"|na[vm]n|nimi|imieinazwisko|jmeno|nev|adsoyad|фио|имя|姓名|名字|氏名|名前|이름|성명",
    "first": r"(student)?(first|given|fore)(names?)?|prenoms?|vorname|voornaam|imie",
    "last": r"(student)?(last|family|sur)(names?)?|nomdefamille|nachname|apellidos?|sobrenome"
    r"|cognome|achternaam|nazwisko|фамилия",
    "id": r"(student|user|sisuser|sis|canvas|canvasuser|s|u)?id(number)?|identifier"
    r"|student(number|no)|identifiant|identificador|matricul[ae]|matrikelnummer|学号|學號",
    "login": r"(sis)?login(id|name)?|user(name)?s?|netid",
    "email": r"(student)?e?mails?(address?e?)?|courriel|adressedecourriel|correo",
    "group": r"(group|team)s?(name)?|groupes?|gruppen?|grupos?|equip[eo]|группа|小组",
}
HEADING = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in HEADINGS.items()))


def key_of(cell: str) -> str:
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFD", fold(cell)))
    return unicodedata.normalize("NFC", letters)


def heading_of(cell: str) -> str | None:
    """One of the keys of HEADINGS."""
    match = HEADING.fullmatch(key_of(cell))
    return match.lastgroup if match else None
