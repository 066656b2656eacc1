"""Usage: save_as.py FOLDER FILE...

Saves the files again in each way that editors and shells do, each way in a folder under FOLDER.
"""

import codecs
import sys
from pathlib import Path


def crlf(text):
    return text.replace("\n", "\r\n")


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: crlf(text).encode(),
    "powershell": lambda text: codecs.BOM_UTF16_LE + crlf(text).encode("utf-16-le"),
    "utf16be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf16-trailing-nul": lambda text: text.encode("utf-16") + b"\0",
    "utf32": lambda text: text.encode("utf-32"),
    "latin1": lambda text: text.encode("latin-1"),
    "trailing-nul": lambda text: text.encode() + b"\0",
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
}

for form, encode in FORMS.items():
    for name in sys.argv[2:]:
        copy = Path(sys.argv[1], form, name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(encode(Path(name).read_text(encoding="utf-8")))
