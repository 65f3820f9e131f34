"""The measurements of `dragonraid bench`."""
