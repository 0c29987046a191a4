"""Users' text in formats that cannot hold every character."""

# XML forbids most control characters, fonts lack them, and a tab or line end would split a SIF
# line. Each is spelt out, as in \t or \x01, so that names which differ stay different.
_SPELT = {
    code: ascii(chr(code))[1:-1]
    for code in (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029, 0xFFFE, 0xFFFF)
}


def printable(text: object) -> str:
    return str(text).translate(_SPELT)
