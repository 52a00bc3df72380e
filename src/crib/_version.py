"""The release. Any layer may read it here."""

__version__ = "2.0.0"
