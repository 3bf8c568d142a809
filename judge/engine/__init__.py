"""Problem + submission -> report. This is the public Python API; docs/api.md describes it."""

from judge.engine.options import Options, Progress, Stage
from judge.engine.submission import Submission, open_submission, submit

__all__ = ["Options", "Progress", "Stage", "Submission", "open_submission", "submit"]
