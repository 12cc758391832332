"""Reading and writing deck files. Plain Python: no database and no Django settings."""
