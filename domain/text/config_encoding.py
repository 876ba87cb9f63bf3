"""The encoding of configuration files: DAI's settings, and those of AI clients."""

from domain.text.encoding import MARKED, UTF8, Encoding


def config_encoding(data: bytes) -> Encoding:
    """The one that the BOM names, else UTF-8. Bytes that do not fit it are written back as they are."""
    return next((encoding for encoding in MARKED if data.startswith(encoding.bom)), UTF8)
