"""Judges each reference solution of the bank, and prints a digest of every test's input.

Systems must agree on these. An answer in reals may differ in its last digits, so the answers are
listed only where no tolerance is allowed.
"""

import hashlib
import sys

from judge import engine
from judge.core.streams import content_of
from judge.problem.search import all_problems
from judge.storage import locations

for name, folder in sorted(all_problems([locations.bundled("problems")]).items()):
    with engine.open_submission(folder, folder / "solutions/reference.py") as submission:
        report, problem = submission.judge(), submission.problem
        if report.verdict != "AC":
            sys.exit(f"The reference of {name} gets {report.verdict}. {report.message}")
        is_exact = problem.definition.checker.tolerance is None
        for test in problem.tests:
            with submission.session.data.open(test) as files:
                streams = files if is_exact else [files.input]
                digests = [hashlib.sha256(content_of(it)).hexdigest()[:16] for it in streams]
            print(name, test.name, *digests, flush=True)
