"""The home page, a group's page, handing over and erasing."""
