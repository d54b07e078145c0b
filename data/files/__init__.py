"""Files in and out: exports, spreadsheets, sheets and sectors."""
