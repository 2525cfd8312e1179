"""Games and seats, deadlines, press and the mail commands. The host is handed its games and names none."""
