"""The drivers. gpiozero, RPLCD and smbus2 live here."""
