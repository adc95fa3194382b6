"""The columns of a table of events. Their names in files are in assets/events.toml."""

EVENT_LABELS = {
    "herd": "Herd",
    "cow": "Cow",
    "date": "Date",
    "event": "Event",
    "quarter": "Quarter",
    "grade": "Grade",
    "result": "Result",
    "product": "Product",
    "milk_ok_date": "Milk OK from",
    "note": "Note",
    "meat_ok_date": "Meat OK from",
    "diagnosis": "Diagnosis",
    "dose": "Dose",
    "route": "Route",
    "batch": "Batch",
    "by": "Given by",
}
EVENT_COLUMNS = list(EVENT_LABELS)
EVENT_DATES = ["date", "milk_ok_date", "meat_ok_date"]
REQUIRED_OF_EVENTS = ("cow", "date", "event")
