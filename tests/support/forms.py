"""One log, written in each form that matinee reads."""

import bz2
import gzip
import io
import json
import lzma
import zipfile

import pyarrow as pa
import xlsxwriter


def csv(log, **options):
    return log.to_csv(index=False, **options).encode()


def json_lines(log):
    return "".join(json.dumps(row, default=str) + "\n" for row in log.to_dict("records")).encode()


def workbook(corner=(0, 0), **sheets):
    file = io.BytesIO()
    options = {"default_date_format": "yyyy-mm-dd hh:mm:ss", "strings_to_formulas": False, "in_memory": True}
    with xlsxwriter.Workbook(file, options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


FORMS = {
    "log.tsv": lambda log: csv(log, sep="\t"),
    "excel.csv": lambda log: b"\xef\xbb\xbfsep=;\r\nMy log;;\r\n\r\n" + csv(log, sep=";", lineterminator="\r\n"),
    "log.parquet": lambda log: log.to_parquet(),
    "log.jsonl": json_lines,
    "log.json": lambda log: json.dumps(log.to_dict("records"), default=str, indent=1).encode(),
    "log.xlsx": lambda log: workbook(log=[list(log), *log.itertuples(index=False)]),
    "log.csv.gz": lambda log: gzip.compress(csv(log), 1),
    "log.csv.bz2": lambda log: bz2.compress(csv(log), 1),
    "log.jsonl.xz": lambda log: lzma.compress(json_lines(log), preset=0),
    "log.csv.zst": lambda log: pa.compress(csv(log), "zstd", asbytes=True),
    "log.parquet.gz": lambda log: gzip.compress(log.to_parquet(), 1),
    "log.zip": lambda log: zipped({"a/1.csv": csv(log[:1]), "a/2.csv": csv(log[1:]), "__MACOSX/a/._1.csv": b"\xff"}),
}
