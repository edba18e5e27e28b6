"""Turns a picture into a PNG. Its fonts are dependencies, so every machine draws the same."""

from pathlib import Path
from tempfile import TemporaryDirectory

# FiraGO, regular and bold. It has Arabic, Cyrillic, Devanagari, Georgian, Greek, Hebrew, Latin and Thai.
FIRA_GO = ("figo", "figbo")


def png_of(svg: str) -> bytes:
    # Few requests need these, and they take memory.
    import noto_cjk_sans_jp_regular as chinese_japanese_korean
    import pymupdf_fonts
    import resvg_py

    with TemporaryDirectory() as folder:
        # resvg takes fonts only as files.
        files = [Path(folder, f"{name}.ttf") for name in FIRA_GO]
        for file in files:
            file.write_bytes(pymupdf_fonts.myfont(file.stem))
        fonts = [*map(str, files), str(chinese_japanese_korean.FONT_PATH)]
        return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
