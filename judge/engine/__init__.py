"""Problem + submission -> report. This is the public Python API; docs/api.md describes it."""

from judge.engine.opening import open_submission, submit
from judge.engine.options import Options, Progress, Stage
from judge.engine.submission import Submission

__all__ = ["Options", "Progress", "Stage", "Submission", "open_submission", "submit"]
