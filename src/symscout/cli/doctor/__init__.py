"""`symscout doctor`. It only looks: it starts no daemon, indexes nothing and downloads nothing."""
