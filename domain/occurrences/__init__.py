"""Places that name something, where no scope rule leads to a declaration."""
