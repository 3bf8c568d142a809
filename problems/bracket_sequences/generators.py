from judge.kit import join_lines


def start_of_balanced(rng, n, length):
    brackets, opened = [], 0
    for typed in range(length):
        opens = opened < n and (2 * opened == typed or rng.random() < 0.5)
        opened += opens
        brackets.append("(" if opens else ")")
    return "".join(brackets)


def possible(rng, n, length):
    return join_lines(n, start_of_balanced(rng, n, length))


def hidden_slip(rng, n, pairs):
    """The depth is negative once, between two balanced parts, so the totals look right."""
    before, after = (start_of_balanced(rng, pairs, 2 * pairs) for _ in range(2))
    return join_lines(n, f"{before})({after}")


def nested(rng, n, opening, closing):
    return join_lines(n, "(" * opening + ")" * closing)


def tiny(rng, pairs):
    """Mixes possible prefixes with those that close too early or open too often."""
    n = rng.randint(1, pairs)
    length = rng.randint(1, 2 * n)
    kind = rng.choice(["possible", "shuffled", "mostly opening"])
    if kind == "possible":
        return possible(rng, n, length)
    brackets = list("()" * n if kind == "shuffled" else "((" * n + ")")
    rng.shuffle(brackets)
    return join_lines(n, "".join(brackets[:length]))
