"""Java's conventions, so that any class name, package line and nesting works."""

import io
import re
import zipfile
from pathlib import Path

from judge.languages.program import CompileError
from judge.storage.sources import as_utf8

COMMENT = r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
LITERAL = r'"""[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?'
MODIFIERS = r"(?:(?:final|abstract|strictfp|sealed)\s+)*"
PUBLIC_TYPE = rf"\bpublic\s+{MODIFIERS}(?:class|interface|enum|record)"
NAME_OF_MAIN = b"\x01\x00\x04main"  # as a class file's constant pool holds it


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
    files = {str(path.relative_to(classes)): path.read_bytes() for path in classes.rglob("*.class")}
    mains = [name.removesuffix(".class") for name in sorted(files) if NAME_OF_MAIN in files[name]]
    if not mains:
        raise CompileError("No class has a main method. Add: public static void main(String[] a)")
    public = source_name.removesuffix(".java")
    main = min(mains, key=lambda name: (name.rpartition("/")[2] != public, "$" in name))
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as jar:
        jar.comment = main.replace("/", ".").encode()
        for name, content in files.items():
            jar.writestr(name, content)
    return buffer.getvalue()


def main_class(jar: bytes) -> str:
    return zipfile.ZipFile(io.BytesIO(jar)).comment.decode()
