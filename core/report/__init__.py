"""The edge: sentences, display units, the PDF and the workbook."""
