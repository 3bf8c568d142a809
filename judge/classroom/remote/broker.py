"""What the grading machine and its workers share: one Redis, and how things are named in it."""

import os
import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from msgspec import Struct

from judge import __version__
from judge.classroom.grading.jobs import GradingJob, Result
from judge.errors import JudgeError, UsageError

try:
    import celery
    import kombu.exceptions
    import redis
except ImportError:
    raise UsageError(
        "Grading on many machines needs Celery. Install the judge with its extra, "
        'as in: pip install ".[workers]"'
    ) from None

QUEUE, TASK, SETUPS_COMMAND = "judge-jobs", "judge.grade", "judge_setups"
SOCKET_SECONDS = 5
KEPT_SECONDS = 24 * 3600
OUTAGES = (redis.RedisError, kombu.exceptions.OperationalError, OSError)


class Order(Struct, frozen=True):
    run: str
    job: GradingJob
    version: str = __version__


class Reply(Struct, frozen=True):
    result: Result
    lacks_problem: bool = False


class Broker:
    def __init__(self, url: str) -> None:
        """Raises a JudgeError unless Redis answers."""
        self.shown = re.sub(r"(?<=://).*@|\?.*", "", url)  # without its password
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("redis", "rediss") or not parts.hostname or parts.port == 0:
                raise ValueError
            url = _verified(parts) if parts.scheme == "rediss" else url
            self.redis = redis.Redis.from_url(
                url,
                socket_timeout=SOCKET_SECONDS,
                socket_connect_timeout=SOCKET_SECONDS,
                retry=None,
            )
            self.redis.ping()
        except (ValueError, TypeError):
            raise UsageError(
                "The broker must be given as redis://:PASSWORD@HOST:PORT/0, or with rediss:// for "
                "TLS. In the password, write any of / ? # @ % as %2F %3F %23 %40 %25."
            ) from None
        except OUTAGES as error:
            raise self.unreachable(error) from None
        self.app = _celery_app(url)

    def unreachable(self, error: Exception) -> JudgeError:
        if isinstance(error, redis.AuthenticationError):
            return UsageError(f"The broker {self.shown} wants another password. Correct it.")
        return JudgeError(
            f"Cannot use the broker {self.shown}: {str(error).rstrip('.')}. "
            "Check that Redis is running there, and run the same command again."
        )


def run_key(run: str) -> str:
    """It exists while somebody waits for the run's results."""
    return f"judge:run:{run}"


def replies_key(run: str) -> str:
    return f"judge:replies:{run}"


def problem_key(digest: str) -> str:
    """A list of the pieces of the problem's zip."""
    return f"judge:problem:{digest}"


def _verified(parts: SplitResult) -> str:
    """Unless the URL says otherwise, Celery would trust any server."""
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    return parts._replace(query=urlencode(options | dict(parse_qsl(parts.query)))).geturl()


def _celery_app(url: str) -> "celery.Celery":
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]  # these would win over --broker
    app = celery.Celery("judge", broker=url, set_as_current=False)
    timeouts = {"socket_timeout": SOCKET_SECONDS, "socket_connect_timeout": SOCKET_SECONDS}
    app.conf.update(
        accept_content=["json"],
        task_serializer="json",
        task_default_queue=QUEUE,
        task_ignore_result=True,
        task_acks_late=True,  # so that a worker holds only the jobs that it is running
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        control_exchange="judge",  # other Celery programs may use the same Redis
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options=timeouts | {"max_retries": 1},
    )
    return app
