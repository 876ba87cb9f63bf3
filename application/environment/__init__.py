"""What a project takes from outside its own files: variables, a Delphi with its library, and settings."""
