"""What a project is made of: the file that each unit name and include means to its compiler."""
