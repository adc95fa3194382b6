"""All of the settings, in one window. Each is saved in the farm as soon as it changes."""
