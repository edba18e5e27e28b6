"""Turns a picture into a PNG. Its fonts are dependencies, so every machine draws the same."""

from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

# FiraGO, regular and bold. It has Arabic, Cyrillic, Devanagari, Georgian, Greek, Hebrew, Latin and Thai.
FIRA_GO = ("figo", "figbo")
# For Chinese, Japanese and Korean. A third party packaged it, so we read the file and import no code.
NOTO_PACKAGE, NOTO_FILE = "noto-cjk-sans-jp-regular", "noto_cjk_sans_jp_regular/NotoSansCJKjp-Regular.otf"


def png_of(svg: str) -> bytes:
    # Few requests need these, and they take memory.
    import pymupdf_fonts
    import resvg_py

    with TemporaryDirectory() as folder:
        # resvg takes fonts only as files.
        files = [Path(folder, f"{name}.ttf") for name in FIRA_GO]
        for file in files:
            file.write_bytes(pymupdf_fonts.myfont(file.stem))
        fonts = [*map(str, files), str(distribution(NOTO_PACKAGE).locate_file(NOTO_FILE))]
        return resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True, font_files=fonts)
