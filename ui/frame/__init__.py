"""What every page has around it: navigation, its header, and whether it is connected and saved."""
