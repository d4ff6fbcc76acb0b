"""Capitals, digits and some punctuation, as a grid of the ASCII characters from space to Z; Hebrew; and an icon."""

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
# From alef to tav, in Unicode's order. Some have a sixth row, below the line.
HEBREW = """11090e1211 1e0202021f 0c0202060a 1f02020202 1f01111111 0c04040404 0e04040404 1f11111111 131511111e
    0c04040000 1f0101010101 1e0101011e 101f010204 1f1111111f 1609111117 0c0404040404 060202020e 1f1111110e
    090905021c 1f1119010101 1e1119011e 090a0c080808 110a04021f 1f0112141010 1e01010101 151519111e 0f09090919""".split()


def glyph(digits: str) -> Canvas:
    rows = bytes.fromhex(digits)
    letter = Canvas.of(((x, y), "w") for y, row in enumerate(rows) for x in range(5) if row >> (4 - x) & 1)
    return (letter.outlined().moved(0, 1) + letter.outlined()).moved(1, 1)


def write() -> None:
    glyphs = [glyph(GLYPHS.get(chr(code), "")) for code in range(ord(" "), ord("Z") + 1)]
    write_image("font", Cell(7, 8, 0, 0), [glyphs[start:start + 16] for start in range(0, len(glyphs), 16)])
    write_image("rpg/hebrew", Cell(7, 9, 0, 0), [[glyph(digits) for digits in HEBREW]])
    flame = Canvas("..o.. .oo.. .oyo. oyyyo oywyo .oyo.").outlined().moved(1, 1)
    write_image("rpg/flame", Cell(7, 8, 0, 0), [[flame, flame.mirrored().moved(7, 0)]])
