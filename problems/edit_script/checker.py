"""Makes the edits, and accepts them if they give the second word and are as few as possible."""

from itertools import zip_longest

from judge.kit import quoted


def check(test, output, answer):
    word, target = list(test.word()), test.word()
    fewest = answer.integer()
    count = output.integer(0, name="a number of edits")
    if count > fewest:
        output.reject(f"That is too many edits: the shortest list has {fewest}.")

    for number in range(1, count + 1):
        kind = output.choice("insert", "delete", "substitute")
        last = len(word) + (kind == "insert")
        place = output.integer(1, last, name="a position") - 1
        if kind == "delete":
            del word[place]
            continue
        letter = output.word("a letter")
        if len(letter) != 1 or not "a" <= letter <= "z":
            output.reject(f"Edit {number} needs one letter from a to z, not {shown(letter)}.")
        if kind == "insert":
            word.insert(place, letter)
        else:
            word[place] = letter

    for place, (got, wanted) in enumerate(zip_longest(word, target), 1):
        if got != wanted:
            output.reject(
                f"Your {count} edit{'' if count == 1 else 's'} left the word as {shown(word)}, "
                f"not {shown(target)}. They first differ at letter {place}."
            )
    if count < fewest:
        answer.reject(f"The answer has {fewest} edits, but the output needs only {count}.")


def shown(letters):
    return quoted("".join(letters[:100]).encode())
