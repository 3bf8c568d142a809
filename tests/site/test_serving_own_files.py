from urllib.request import urlopen


def fetched(address):
    with urlopen(address) as response:
        return response.read().decode()


def test_a_page_follows_shared_code_and_offers_the_problems_starter(problem, write, serve):
    write("problems/rules.py", "def validate(lines): lines.integer(1, 100)")
    problem(files={"validator.py": "from rules import validate", "starter.py": "x = 1  # ours"})
    root = serve("--problems", "problems").rstrip("/").removesuffix("/index.html")
    assert fetched(f"{root}/starter/p/python") == "x = 1  # ours"
    before = fetched(f"{root}/version?problem=p")
    write("problems/rules.py", "def validate(lines): lines.integer(1, 1000)")
    assert fetched(f"{root}/version?problem=p") != before
