"""`judge doctor`."""

import click

from judge.cli.options import chosen_problems, problems_option


@click.command()
@problems_option
def doctor() -> int:
    """Check languages, confinement and folders, and say how to mend them."""
    from judge.engine.selftest import try_language
    from judge.languages.host import Host
    from judge.languages.table import LANGUAGES
    from judge.problem.search import search_path
    from judge.render.doctor import health_as_text

    folders = search_path(chosen_problems())
    host = Host.detect(hide=folders)
    self_tests = [try_language(language, host) for language in LANGUAGES]
    click.echo(health_as_text(host, self_tests, folders))
    # A missing compiler is worth knowing, but only Python is needed to use the judge.
    return 0 if self_tests[0].works else 3
