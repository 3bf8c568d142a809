"""Java's conventions, so that any class name, package line and nesting works."""

import io
import re
import zipfile
from pathlib import Path

from judge.languages.class_files import Method, methods_of
from judge.languages.program import CompileError
from judge.storage.sources import as_utf8

COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
LITERAL = r'"""[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?'
MODIFIERS = r"(?:(?:final|abstract|strictfp|sealed)\s+)*"
PUBLIC_TYPE = rf"\bpublic\s+{MODIFIERS}(?:class|interface|enum|record)"
WITH_ARGUMENTS, WITHOUT_ARGUMENTS = b"([Ljava/lang/String;)V", b"()V"
USUAL_MAIN = Method(b"main", WITH_ARGUMENTS, is_public=True, is_static=True)
USUAL_CLASSES = ("Main", "Solution")


def file_name(content: bytes, otherwise: str = "Main.java") -> str:
    """javac insists that a public class is in a file of its name."""
    depth = 0
    pattern = rf"{COMMENT}|{LITERAL}|[{{}}]|{PUBLIC_TYPE}\s+([\w$]{{1,100}})"
    for found in re.finditer(pattern, as_utf8(content).decode()):
        depth += (found[0] == "{") - (found[0] == "}")
        if found[1] and depth == 0:
            return f"{found[1]}.java"
    return otherwise


def as_jar(classes: Path, source_name: str) -> bytes:
    """The archive's comment names the class to run."""
    files = {
        path.relative_to(classes).as_posix(): path.read_bytes() for path in classes.rglob("*.class")
    }
    main = _class_to_run(files, source_name.removesuffix(".java"))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as jar:
        jar.comment = main.replace("/", ".").encode()
        for name, content in files.items():
            jar.writestr(name, content)
    return buffer.getvalue()


def _class_to_run(files: dict[str, bytes], file_stem: str) -> str:
    """Templates bring classes with a `main` of their own, so the likeliest is taken."""
    mains = [
        (name.removesuffix(".class"), method)
        for name in sorted(files)
        for method in methods_of(files[name])
        # Newer Javas also start a main that is not public, not static or takes nothing.
        if method.name == b"main" and method.descriptor in (WITH_ARGUMENTS, WITHOUT_ARGUMENTS)
    ]
    if not mains:
        raise CompileError("No class has a main method. Add: public static void main(String[] a)")

    def likelihood(main: tuple[str, Method]) -> tuple[bool, ...]:
        path, method = main
        name = path.rpartition("/")[2]
        return method == USUAL_MAIN, name == file_stem, name in USUAL_CLASSES, "$" not in name

    return max(mains, key=likelihood)[0]


def main_class(jar: bytes) -> str:
    return zipfile.ZipFile(io.BytesIO(jar)).comment.decode()
