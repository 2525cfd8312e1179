"""Taking one mail: its commands are run, its orders are filed, and it is answered."""
