"""Capitals, digits and some punctuation, as a grid of the ASCII characters from space to Z."""

from canvas import Canvas
from export import Cell, write_image

# Five rows of five pixels, as two hexadecimal digits a row.
GLYPHS = {
    "!": "0404040004", "%": "191a040b13", "'": "0404000000", "(": "0204040402", ")": "0804040408",
    "+": "04041f0404", ",": "0000040408", "-": "00000e0000", ".": "0000000004", "/": "0102040810",
    "0": "0e1315190e", "1": "040c04040e", "2": "1e010e101f", "3": "1e0106011e", "4": "12121f0202",
    "5": "1f101e011e", "6": "0e101e110e", "7": "1f01020404", "8": "0e110e110e", "9": "0e110f010e",
    ":": "0004000400", "?": "0e11060004", "A": "0e111f1111", "B": "1e111e111e", "C": "0f1010100f",
    "D": "1e1111111e", "E": "1f101e101f", "F": "1f101e1010", "G": "0f1013110f", "H": "11111f1111",
    "I": "0e0404040e", "J": "010101110e", "K": "11121c1211", "L": "101010101f", "M": "111b151111",
    "N": "1119151311", "O": "0e1111110e", "P": "1e111e1010", "Q": "0e1111120d", "R": "1e111e1211",
    "S": "0f100e011e", "T": "1f04040404", "U": "111111110e", "V": "1111110a04", "W": "1111151b11",
    "X": "110a040a11", "Y": "110a040404", "Z": "1f0204081f",
}


def glyph(character: str) -> Canvas:
    rows = bytes.fromhex(GLYPHS.get(character, ""))
    letter = Canvas.of(((x, y), "w") for y, row in enumerate(rows) for x in range(5) if row >> (4 - x) & 1)
    return (letter.outlined().moved(0, 1) + letter.outlined()).moved(1, 1)


def write() -> None:
    glyphs = [glyph(chr(code)) for code in range(ord(" "), ord("Z") + 1)]
    write_image("font", Cell(7, 8, 0, 0), [glyphs[start:start + 16] for start in range(0, len(glyphs), 16)])
