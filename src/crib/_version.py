"""The release. Any layer may read it here."""

__version__ = "1.2.0"
