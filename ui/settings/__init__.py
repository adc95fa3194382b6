"""All of the settings, in one window. Nothing is saved until its button is pressed."""
