"""The project file. The only code that knows SQL."""
