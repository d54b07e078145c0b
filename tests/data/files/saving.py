"""The ways that spreadsheets save a grid of cells."""

import csv
import io

from openpyxl import Workbook


def xlsx(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def text(rows, encoding="utf-8", delimiter=",", ending="\r\n", mark="."):
    def written(cell):
        return str(cell).replace(".", mark) if isinstance(cell, float) else cell

    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, lineterminator=ending)
    writer.writerows(map(written, row) for row in rows)
    return file.getvalue().encode(encoding)
