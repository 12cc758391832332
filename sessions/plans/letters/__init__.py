"""Letters home. sessions.records.letters has their pages, since it checks them for names."""
