"""Whose farm this is, and what lasts for a browser, for one tab or for one run of a page."""
