"""A Genius (Simon) memory game appliance for the Raspberry Pi."""

__version__ = "1.0.0"
