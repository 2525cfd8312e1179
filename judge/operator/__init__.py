"""What the operator's commands do: setting up, checking, reporting and backing up."""
