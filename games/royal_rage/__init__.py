"""Royal Rage: build shared stacks from 1 to 9 and play out your stash."""
