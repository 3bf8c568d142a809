"""No right answer ends as a final 0, or under another name, however a class hands in."""

import itertools
import random
import re
import shlex
from collections import Counter

import pytest
from classes import taken_in

from judge.classroom.intake.answers import Holds
from judge.errors import UsageError

TITLES = {"a_plus_b": "Sum of Two", "pca": "Principal Components", "paths": "Lattice Paths"}
NAMES = "Ann Lee", "Bob Ray", "Cy Fox", "Zoë Núñez", "Di Lee", "Ann Park", "Jo Park", "Ed Wu"
STARTER = "print()  # write your answer here\n"


def ways_to_answer(problem, right, chance):
    """Files, in the order in which they were made. The clean ways come first."""
    wrong, other = STARTER, f"topic{chance.randrange(99)}"
    typo = problem[0] + problem[2] + problem[1] + problem[3:]
    imports = f"import aid_{problem}\n"
    clean = [
        {f"{problem}.py": right},
        {f"{TITLES[problem]}.py": right, "README.md": "Run it: main()", "report.pdf": "%PDF"},
        {f"{problem}.py": wrong, f"{problem}-1.py": right},
        {f"{problem}/main.py": "import aid\n", f"{problem}/aid.py": right},
        {f"{problem}.py": imports, f"aid_{problem}.py": right},
        {f"src/{problem}.py": right, "src/__pycache__/a.pyc": "\0"},
        {f"venv/{problem}.py": right, "venv/bin/activate_this.py": "run()"},
    ]
    messy = [
        {f"{typo}.py": right},
        {f"{problem}.py": wrong, f"{typo}.py": right},
        {f"{other}.py": right, f"{problem}.py": wrong},
        {f"{problem}.py": wrong, f"{problem}.txt": right},
        {f"{problem}.py": wrong, f"{other}.ipynb": right},
        {f"{problem}.cpp": right, f"{problem}.py": wrong},
        {f"{problem}/main.py": wrong, f"{problem}/{other}.py": right},
        {f"{other}/{problem}.py": right},
        {f"{other}/main.py": right},
        {f"old/{problem}.py": wrong, f"new/{problem}.py": right},
        {f".hidden/{problem}.py": right},
        {f"{problem}.rar": right},
    ]
    return clean, messy


class GeneratedClass:
    def __init__(self, seed, is_clean):
        self.chance = chance = random.Random(seed)
        self.system = chance.choice(["folders", "sections", "canvas", "moodle"])
        self.titles = dict(chance.sample(sorted(TITLES.items()), chance.randint(1, 3)))
        self.students = chance.sample(NAMES, chance.randint(3, len(NAMES)))
        self.has_roster = chance.random() < 0.7
        has_teams = self.has_roster and chance.random() < 0.3
        self.lists_teams = has_teams and (is_clean or chance.random() < 0.5)
        self.team_of = {
            it: f"Team {at // 2}" if has_teams else it for at, it in enumerate(self.students)
        }
        self.files, self.right, self.uploads = {}, [], itertools.count(90_000)
        for sender in dict.fromkeys(self.team_of.values()):
            members = [it for it in self.students if self.team_of[it] == sender]
            if self.right and chance.random() < 0.2:
                continue
            is_misspelt = not is_clean and self.has_roster and chance.random() < 0.1
            name, own = sender.replace(" ", "y ") if is_misspelt else sender, {}
            for problem in chance.sample(list(self.titles), chance.randint(1, len(self.titles))):
                right = f"int main() {{ right({len(self.right)}); }}\n"
                clean, messy = ways_to_answer(problem, right, chance)
                own |= chance.choice(clean if is_clean else clean + messy)
                if right in own.values():
                    self.right.append((right, problem, members))
            self.hand_in(name, self.students.index(members[0]), own)

    def hand_in(self, name, number, own):
        is_zipped = self.chance.random() < 0.3
        if self.system == "canvas":
            is_zipped = is_zipped or any("/" in path for path in own)
            start = f"{canvas_name(name)}_{self.chance.choice(['', 'LATE_'])}{4700 + number}"
            zipped = f"{start}_{next(self.uploads)}_hw.zip/"
            for path, content in own.items():
                self.files[(zipped if is_zipped else f"{start}_{next(self.uploads)}_") + path] = (
                    content
                )
            return
        moodle_number = self.chance.randrange(8) if name.startswith("Team") else number
        folder = {
            "folders": f"{name}/",
            "sections": f"section{number % 2}/{name}/",
            "moodle": f"{name}_{moodle_number}_assignsubmission_file/",
        }[self.system] + ("hw.zip/" if is_zipped else "")
        self.files |= {folder + path: content for path, content in own.items()}

    @property
    def roster(self):
        if not self.has_roster:
            return None
        header, row = {
            "canvas": ("Student,ID,SIS Login ID", "{name},{canvas},u{number}"),
            "moodle": ("Identifier,Full name", "Participant {number},{name}"),
        }.get(self.system, ("ID,Name", "{number},{name}"))
        lines = [f"{header},Group"]
        for number, name in enumerate(self.students):
            team = self.team_of[name] if self.lists_teams else ""
            lines.append(f"{row.format(name=name, number=number, canvas=4700 + number)},{team}")
        return "\n".join(lines)

    def take_in(self, folder):
        """Where it is asked about a folder, it answers as the instructor would."""
        layouts = []
        for _ in range(len(NAMES)):
            try:
                return taken_in(folder, self.files, self.titles, self.roster, layouts=layouts)
            except UsageError as stop:
                layouts += shlex.split(re.search("are students, add: (.*)", str(stop))[1])[1:]
        raise AssertionError("The layouts that it offers do not end its questions.")


def canvas_name(name):
    words = name.lower().split()
    return "".join(words if name.startswith("Team") else reversed(words))


@pytest.mark.parametrize("is_clean", [True, False])
def test_no_right_answer_is_a_final_zero_or_anothers(tmp_path, is_clean):
    outcomes = Counter()
    for seed in range(400):
        generated = GeneratedClass(seed, is_clean)
        hand_ins = generated.take_in(tmp_path)
        by_name = {it.label: it for it in hand_ins.students}
        people = {it: by_name.get(it) or by_name.get(canvas_name(it)) for it in generated.students}
        if not generated.has_roster:
            assert set(by_name) <= {it.label for it in people.values() if it}, seed
        for right, problem, members in generated.right:
            for name, student in people.items():
                answer = student.answers.get(problem) if student else None
                has_it = bool(answer) and right in answer.program
                if name not in members:
                    assert not has_it, seed
                    continue
                least = Holds.IF_NOT_FULL if answer else Holds.IF_MISSING
                is_held = any(it.holds.get(problem, 0) >= least for it in student.doubts)
                assert has_it or is_held, (seed, name, problem, generated.files)
                outcomes["judged" if has_it else "held"] += 1
        if is_clean:
            holding = [doubt for it in hand_ins.students for doubt in it.doubts if doubt.holds]
            assert not holding, (seed, generated.files)
    assert outcomes["judged"] > 1000 and (outcomes["held"] > 500) != is_clean
