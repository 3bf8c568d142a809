"""`judge doctor`."""

import click

from judge.cli.options import problem_folders, problems_option


@click.command()
@problems_option
def doctor() -> int:
    """Check languages, confinement and folders."""
    from judge.engine.parallel import core_count, for_each
    from judge.engine.selftest import try_language
    from judge.languages.choose import all_languages
    from judge.languages.host import Host
    from judge.terminal.doctor import health_as_text

    folders = problem_folders()
    host = Host.detect(hide=folders)
    languages = all_languages()
    results = {}
    for_each(languages, lambda it: results.update({it: try_language(it, host)}), core_count())
    self_tests = [results[language] for language in languages]
    click.echo(health_as_text(host, self_tests, folders))
    # A missing compiler is worth knowing, but only Python is needed to use the judge.
    return 0 if self_tests[0].works else 3
