"""Static files under hashed names, which a cache may keep for good."""

from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own patterns for modules also match the imports of types in comments.
MODULE_IMPORT = (
    r'(?m)^(?P<matched>import (?P<names>[^;"]*)"(?P<url>\.[^"]+)";)',
    'import %(names)s"%(url)s";',
)


class HashedFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the names that a script imports, so that it never meets another release's modules."""

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (MODULE_IMPORT,)))
