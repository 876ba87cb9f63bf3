"""The settings file, the projects' code pages, and the record of trusted permission files."""
