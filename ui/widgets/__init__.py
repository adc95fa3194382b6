"""Tables, charts, inputs, downloads and windows that any page can use."""
