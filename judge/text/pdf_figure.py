"""A program that reads a PDF, and writes its first page as a PNG image, with its natural width."""

import io
import sys

import msgspec
import png
import pypdfium2

LONGEST_SIDE = 1600  # pixels: twice the width of a page's text
PIXELS_PER_POINT = 96 / 72


def main() -> None:
    page = pypdfium2.PdfDocument(sys.stdin.buffer.read())[0]
    pixels = page.render(scale=LONGEST_SIDE / max(page.get_size()), rev_byteorder=True).to_numpy()
    png.from_array(pixels.reshape(len(pixels), -1).copy(), "RGB").write(file := io.BytesIO())
    width = round(page.get_width() * PIXELS_PER_POINT)
    sys.stdout.buffer.write(msgspec.msgpack.encode([file.getvalue(), width]))


if __name__ == "__main__":
    main()
